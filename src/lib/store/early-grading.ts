// Another thread grades a dump's answers against the dump's own golds while the rest is read. A verdict is kept under
// all that it depends on, so where the study has another gold or a tolerance it is simply never found.
import {graderFor} from "../grading/index.js";
import type {AnswerGrader, Verdict} from "../grading/types.js";
import type {GradingSettings, Problem} from "../model/study.js";
import type {Sample} from "../model/sample.js";

type Gold = Pick<Problem, "gold" | "choices" | "precision">;

/** Answers to one problem, with its `rulesOf`. */
export type Asked = [rules: string, answers: string[]];
export type Graded = [group: string, verdict: Verdict];
/** Starts on some problems, and gives the way to wait for their results. It may stop short of the last. */
export type GradeElsewhere = (asked: Asked[]) => () => Promise<Graded[][]>;

/** Fewer are graded sooner than the thread can load the grader. */
const FEWEST_SAMPLES = 2000;
/** In bytes. Past this, no more answers are sent. */
const ROOM = 24 * 2 ** 20;
/** About what a remembered answer takes, besides its text and its group's. */
const ANSWER_BYTES = 250;

/** All that a problem's verdicts depend on, as one text. */
export function rulesOf({gold, choices, precision}: Gold, {tolerance}: GradingSettings = {}): string {
  return JSON.stringify([{gold, choices, precision}, {tolerance}]);
}

function graderOf(rules: string): AnswerGrader {
  return graderFor(...(JSON.parse(rules) as Parameters<typeof graderFor>));
}

export function gradeAsked([rules, answers]: Asked): Graded[] {
  const grader = graderOf(rules);
  return answers.map((answer) => [grader.group(answer), grader.grade(answer)]);
}

export class EarlyGrading {
  /** Waits for all that had been asked when it was taken from here. */
  catchUp = async (): Promise<void> => {};
  /** By rules and answer. Null until the result is in. */
  private known = new Map<string, Map<string, Graded | null>>();

  constructor(
    private elsewhere?: GradeElsewhere,
    private room = ROOM
  ) {}

  /** A sample's `place` is that of its problem in `problems`. */
  ask(problems: Gold[], samples: (Pick<Sample, "answer" | "dumpAnswer"> & {place: number})[]): void {
    if (!this.elsewhere || samples.length < FEWEST_SAMPLES) return;
    const lists = new Map<number, {known: Map<string, Graded | null>; rules: string; answers: string[]}>();
    const add = (place: number, answer: string | null): void => {
      if (answer === null || this.room <= 0 || !problems[place].gold) return;
      let list = lists.get(place);
      if (!list) {
        const rules = rulesOf(problems[place]);
        lists.set(place, (list = {known: this.knownOf(rules), rules, answers: []}));
      }
      if (list.known.has(answer)) return;
      list.known.set(answer, null);
      list.answers.push(answer);
      this.room -= ANSWER_BYTES + 4 * answer.length;
    };
    for (const {place, answer, dumpAnswer} of samples) {
      add(place, answer);
      if (dumpAnswer !== answer) add(place, dumpAnswer);
    }

    const asked = [...lists.values()].filter(({answers}) => answers.length > 0);
    if (asked.length === 0) return;
    const [earlier, results] = [this.catchUp, this.elsewhere(asked.map(({rules, answers}) => [rules, answers]))];
    const keep = (graded: Graded[], i: number): void =>
      graded.forEach((result, j) => asked[i].known.set(asked[i].answers[j], result));
    let caughtUp: Promise<void> | undefined;
    this.catchUp = () => (caughtUp ??= earlier().then(async () => (await results()).forEach(keep)));
  }

  /** A grader that works out only what the other thread has not. */
  grader(rules: string): AnswerGrader {
    const known = this.known.get(rules);
    if (!known) return graderOf(rules);
    let made: AnswerGrader | undefined;
    const own = (): AnswerGrader => (made ??= graderOf(rules));
    return {
      get unreadable() {
        return own().unreadable;
      },
      group: (answer) => known.get(answer)?.[0] ?? own().group(answer),
      grade: (answer) => known.get(answer)?.[1] ?? own().grade(answer)
    };
  }

  private knownOf(rules: string): Map<string, Graded | null> {
    if (!this.known.has(rules)) {
      this.known.set(rules, new Map());
      this.room -= 2 * ANSWER_BYTES + 2 * rules.length;
    }
    return this.known.get(rules)!;
  }
}
