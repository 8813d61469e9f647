import type {DumpFile, DumpProblem} from "../dumps/types.js";
import {Refusal} from "../refusal.js";
import type {Incoming} from "./catalogue.js";
import type {ImageWriter} from "./images.js";
import {differingParts, excerpt} from "./pairing.js";
import {goldsAgree} from "./sameness.js";
import {plainText} from "./wordings.js";

/** The distinct problems of one file. */
export class FileProblems {
  readonly list: Incoming[] = [];
  private indexOf = new Map<string, number>();

  constructor(
    private file: DumpFile,
    private images: ImageWriter
  ) {}

  /** The index of a record's problem in the list. */
  async add({images, ...problem}: DumpProblem, place: string): Promise<number> {
    const where = `${this.file.name}, ${place}`;
    const {id, question, gold, choices} = problem;
    if (id === undefined && !question) {
      throw new Refusal(
        "This row has neither an id nor a question, so it cannot be told which problem it belongs to.",
        "Name the column with --map problem=COLUMN or --map question=COLUMN.",
        where
      );
    }
    const keepImages = async (): Promise<Partial<Incoming>> => (images ? this.images.keep(images, this.file) : {});
    const shown = id === undefined ? await keepImages() : null;
    const key = shown ? JSON.stringify([gold, choices, shown]) + question?.trim() : `#${id}`;
    const index = this.indexOf.get(key) ?? (shown ? this.indexOf.get(plainly(key)) : undefined);
    if (index !== undefined) {
      checkSame(this.list[index], problem, where);
      return index;
    }
    // Copies, because a reader's text may be a slice of a large chunk.
    const [ownKey, texts] = JSON.parse(JSON.stringify([key, problem])) as [string, object];
    this.indexOf.set(ownKey, this.list.length);
    if (shown) this.indexOf.set(plainly(ownKey), this.list.length);
    return this.list.push(Object.assign(problem, texts, shown ?? (await keepImages()), {where})) - 1;
  }
}

/** An editor may save the same text with other bytes. The layout stays, since it can be all that tells two grids apart. */
function plainly(text: string): string {
  return text.normalize().replaceAll("\u00a0", " ").replaceAll("\r\n", "\n");
}

function checkSame(first: Incoming, {id, question, gold, columns}: DumpProblem, where: string): void {
  const refuse = (here: string, there: string): Refusal =>
    new Refusal(
      `Problem ${id} ${here} here, but ${there} at ${first.where}.`,
      "One id must name one problem. Name the right column with --map problem=COLUMN, or with --map benchmark=COLUMN if the file holds several benchmarks.",
      where
    );
  if (question && first.question && question !== first.question && plainText(question) !== plainText(first.question)) {
    const [here, there] = differingParts(question, first.question);
    throw refuse(`asks ${here}`, there);
  }
  if (gold && first.gold && !goldsAgree(gold, first.gold))
    throw refuse(`has the gold ${excerpt(gold)}`, excerpt(first.gold));
  first.question ||= question;
  first.gold ||= gold;
  // A column that varies within a problem describes its samples.
  for (const name in first.columns)
    if (first.columns[name] !== columns[name]) first.columns = without(first.columns, name);
}

function without<T>(record: Record<string, T>, name: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
}
