// Questions as their words, and a search for those that could be the same.
import {append} from "./groups.js";

/** A question as its words, numbers and operators, with one space around each. */
export interface Wording {
  text: string;
  /** The same without the opening and the ending that all its list's questions share, which may be a prompt. */
  core: string;
  words: string[];
  coreWords: string[];
}

const LAYOUT = /<\|[^|]*\|>|<image\d*>|\\(?:left|right|displaystyle|text(?:bf|it|rm)?|math(?:rm|bf))(?![a-z])/g;

function wordsOf(question = ""): string[] {
  const plain = question
    .normalize("NFKC")
    .toLowerCase()
    .replace(LAYOUT, " ")
    .replace(/\\[dt]frac/g, "\\frac")
    .replace(/[−–]/g, "-");
  return (
    plain
      .match(/\p{L}+|\d+(?:\.\d+)?|[-+*/=<>^!%\P{ASCII}]/gu)
      ?.filter((word) => !/[\p{P}\s](?<![-*/!%])/u.test(word)) ?? []
  );
}

const spaced = (words: string[]): string => ["", ...words, ""].join(" ");

/** Equal for two questions that differ only in case, spacing and layout. */
export function plainText(question?: string): string {
  return spaced(wordsOf(question));
}

/** The rarest few words of a question find every problem that could be it. */
const PROBE_WORDS = 8;
const REMEMBERED = 2000;

/** The wordings of a list of problems, which may grow. Each question is gone through once. */
export class Wordings {
  private texts: string[] = [];
  private first?: string[];
  private shared = {questions: 0, shortest: Infinity, opening: Infinity, ending: Infinity};
  private recent = new Map<number, Wording>();
  /** The places of the questions that have each word, and each whole text. */
  private places = new Map<string, number[]>();
  private searchable = 0;

  constructor(private problems: readonly {question?: string}[]) {}

  at(place: number): Wording | null {
    this.catchUp();
    const text = this.texts[place];
    if (!text.trim()) return null;
    const known = this.recent.get(place);
    if (known) return known;
    const {questions, shortest} = this.shared;
    const opening = this.shared.opening < shortest ? this.shared.opening : 0;
    const ending = questions > 1 ? Math.min(this.shared.ending, shortest - opening - 1) : 0;
    const words = text.trim().split(" ");
    const coreWords = words.slice(opening, words.length - ending);
    const wording = {text, core: spaced(coreWords), words, coreWords};
    if (this.recent.size >= REMEMBERED) this.recent.clear();
    this.recent.set(place, wording);
    return wording;
  }

  /** The places of the questions with the very same words. */
  equalTo({text}: Wording): number[] | undefined {
    return this.placesOf(text);
  }

  /** The places of those that have half of its rarest words. A word of more than `commonest` questions is passed over. */
  similarTo({coreWords}: Wording, commonest: number): number[] {
    const lists = [...new Set(coreWords)].map((word) => this.placesOf(word)).filter((list) => list !== undefined);
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, PROBE_WORDS);
    const probed = rarest.filter(({length}) => length <= commonest);
    const hits = new Map<number, number>();
    for (const list of probed) for (const place of list) hits.set(place, (hits.get(place) ?? 0) + 1);
    return [...hits].filter(([, count]) => 2 * count >= probed.length).map(([place]) => place);
  }

  private placesOf(key: string): number[] | undefined {
    this.catchUp();
    for (; this.searchable < this.texts.length; this.searchable++) {
      const text = this.texts[this.searchable];
      for (const word of new Set([text, ...text.trim().split(" ")])) append(this.places, word, this.searchable);
    }
    return this.places.get(key);
  }

  private catchUp(): void {
    const {shared, texts, problems} = this;
    while (texts.length < problems.length) {
      const words = wordsOf(problems[texts.length].question);
      texts.push(spaced(words));
      if (words.length === 0) continue;
      const first = (this.first ??= words);
      const common = (at: (i: number) => number, most: number): number => {
        let count = 0;
        while (count < most && words.at(at(count)) === first.at(at(count))) count++;
        return count;
      };
      shared.questions++;
      shared.shortest = Math.min(shared.shortest, words.length);
      shared.opening = common((i) => i, Math.min(shared.opening, words.length));
      shared.ending = common((i) => -1 - i, Math.min(shared.ending, words.length));
      this.recent.clear();
    }
  }
}
