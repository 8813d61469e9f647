import {Comparison} from "./comparison.js";
import {capitalOf} from "./options.js";
import {isConstant} from "../numbers/expression.js";
import {type Answer, letterOf} from "../reading/answer.js";
import {readAnswer} from "../reading/read.js";

/** An option's items keep their order: the options of one problem are often the same items rearranged. */
const ordered = (answer: Answer): Answer =>
  answer.type === "collection" && answer.joiner === "," ? {type: "tuple", items: answer.items} : answer;

/** The options of a multiple-choice problem. An option is known by its place, from 0. */
export class Choices {
  private readonly options: Answer[];

  constructor(private readonly texts: string[]) {
    this.options = texts.map((text) => readAnswer(text));
  }

  /** A gold is a letter, or else the text of an option. */
  ofGold(text: string): number | null {
    const gold = readAnswer(text);
    const place = this.texts.findIndex((option) => option.trim() === text.trim());
    return place >= 0 && !/^[A-J]$/.test(text.trim()) ? place : (this.chosen(gold) ?? (place < 0 ? null : place));
  }

  /** Null if the answer names no option, or several, or gives the letter of one and the content of another. */
  chosen(answer: Answer): number | null {
    const letter = letterOf(answer);
    const place = letter ? letter.charCodeAt(0) - 65 : Infinity;
    const content = answer.type === "choice" ? answer.content : answer;
    const matches = content ? this.matching(content) : [];
    if (place >= this.options.length) return answer.type !== "choice" && this.alike(matches) ? matches[0] : null;
    if (answer.type === "choice") {
      const isNumber = (x: Answer | null): boolean => x?.type === "scalar" && isConstant(x.value);
      const conflicts = matches.length > 0 || (isNumber(content) && isNumber(this.options[place]));
      return conflicts && !matches.includes(place) ? null : place;
    }
    return !capitalOf(answer) && matches.length === 1 ? matches[0] : place;
  }

  /** Whether these are all the same option. A problem may list one twice. */
  alike(places: number[]): boolean {
    return places.length > 0 && places.every((place) => this.texts[place] === this.texts[places[0]]);
  }

  /** The options that the content equals: exactly if there are any, and else with leniency. */
  private matching(content: Answer): number[] {
    const found = this.options.flatMap((option, place) => {
      const comparison = new Comparison();
      return comparison.same(content, option) ? [{place, plain: !comparison.note}] : [];
    });
    const plain = found.filter((match) => match.plain);
    const places = (plain.length ? plain : found).map((match) => match.place);
    if (places.length < 2) return places;
    return places.filter((place) => new Comparison().same(ordered(content), ordered(this.options[place])));
  }
}
