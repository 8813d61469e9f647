// What a row says about its problem.
import {goldFromSolution} from "../grading/index.js";
import type {Kind} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {find, findFilled, keysOf, revive, valuesOf, type Column} from "./columns.js";
import {isFields, type Fields} from "./containers/types.js";
import {jsonText, quote} from "./errors.js";
import {isUsualName, normalName, PROMPTS} from "./names.js";
import type {Notices} from "./notices.js";
import {unwrapPrompt} from "./question.js";
import type {DumpImage, DumpProblem} from "./types.js";
import {isChat, toId, toNumber, toScalar, toText} from "./values.js";
import type {Columns} from "./layout.js";

export type ProblemColumns = Pick<Columns, "problem" | "question" | "gold">;

/** The answer that ends a worked solution: after `####`, or in a box. */
export function goldOfSolution(solution: unknown): string | undefined {
  return goldFromSolution(toText(Array.isArray(solution) ? solution[0] : solution) ?? "") ?? undefined;
}

/** Where a problem set keeps its gold. `prefix` leads to the problem within a row. */
export function findGold(head: Fields[], usual: string[], prefix = ""): Column | undefined {
  const stated = findFilled(head, ...[...usual, "final_answer", "answer"].map((name) => prefix + name));
  const solution = findFilled(head, `${prefix}solution`);
  if (stated || !solution) return stated;
  const isBare = (value: unknown) =>
    /^[^\n]{1,60}$/.test(toText(value)!) && !/[a-z]{3} [a-z]{2}|\\boxed|####/i.test(toText(value)!);
  if (valuesOf(head, solution).every(isBare)) return solution;
  const boxed = {name: solution.name, get: (row: Fields) => goldOfSolution(solution.get(row))};
  return valuesOf(head, boxed).length ? boxed : undefined;
}

function isPrompt(column: Column): boolean {
  return column.isPrompt ?? PROMPTS.includes(normalName(column.name.split(".").at(-1)!));
}

export class ProblemReader {
  /** What the rows show, if anything. */
  kind?: Kind;
  private solution?: Column;
  private choices?: Column;
  private precision?: Column;
  private images: Column[];
  /** The columns that describe the problem, each with the key that it is published under. */
  extras: (Column & {key: string})[];
  private unwraps: boolean;
  private last?: {prompt: unknown; question?: string};

  /**
   * @param about Leads to the problem's further fields within a row: `doc.`, or nothing.
   * @param isOwn Whether a field with an unknown name belongs to the problem, rather than to a run or a sample.
   */
  constructor(
    head: Fields[],
    private columns: ProblemColumns,
    private notices: Notices,
    {about = "", isOwn}: {about?: string; isOwn: (column: Column) => boolean}
  ) {
    const at = (...names: string[]) => names.map((name) => about + name);
    const texts = (column?: Column) => valuesOf(head, column).map(revive);
    this.unwraps = !!columns.question && isPrompt(columns.question);
    this.solution = find(head, ...at("solution", "reference_solution"));
    this.choices = find(head, ...at("choices", "options"));
    // An API's `choices` are its responses.
    if (texts(this.choices).some((list) => !Array.isArray(list) || list.some(isFields))) this.choices = undefined;
    this.precision = find(head, ...at("precision"));
    this.images = at("decoded_image", "images", "image", "image_path").flatMap((name) => find(head, name) ?? []);
    if (head.some((row) => this.imagesOf(row).length)) this.kind = "visual";
    if (find(head, ...at("nums", "numbers")) && find(head, ...at("target"))) this.kind = "other";

    const parents = [about, ...at("metadata.", "extra_info.")];
    const used = Object.values(columns).map((column) => column?.name);
    this.extras = parents.flatMap((parent) => {
      const holder = parent ? find(head, parent.slice(0, -1)) : undefined;
      return keysOf(parent ? texts(holder) : head).flatMap((key) => {
        const column = find(head, parent + key);
        // Beside another gold, a numeric `target` is what a puzzle such as Countdown asks for.
        const isField = isUsualName(key) && !(key === "target" && typeof valuesOf(head, column)[0] === "number");
        if (!column || used.includes(column.name) || isField || NOT_A_FILTER.test(key)) return [];
        if (!valuesOf(head, column).every((value) => toScalar(value) !== undefined)) return [];
        return FILTERS.test(key) || isOwn(column) ? [{...column, key}] : [];
      });
    });
  }

  /** Every column that it reads besides the id, the question and the gold. */
  get used(): Column[] {
    return [this.solution, this.choices, this.precision, ...this.images, ...this.extras].flatMap(
      (column) => column ?? []
    );
  }

  read(row: Fields): DumpProblem {
    const problem: DumpProblem = {columns: {}};
    const set = <K extends keyof DumpProblem>(key: K, value: DumpProblem[K]) => {
      if (value !== undefined && value !== "") problem[key] = value;
    };
    set("id", toId(single(this.columns.problem, row)));
    set("question", this.questionOf(row));
    set("gold", this.goldOf(this.columns.gold?.get(row)));
    const solution = this.solution?.get(row);
    set("solution", toText(Array.isArray(solution) ? solution[0] : solution));
    const choices = revive(this.choices?.get(row));
    if (Array.isArray(choices) && choices.length > 1) problem.choices = choices.map((choice) => toText(choice) ?? "");
    const precision = toNumber(this.precision?.get(row));
    if (Number.isInteger(precision) && precision! >= 0 && precision! <= 20) problem.precision = precision;
    const images = this.imagesOf(row);
    if (images.length) problem.images = images;
    for (const {key, get} of this.extras) {
      const value = toScalar(get(row));
      if (value !== undefined) problem.columns[key] = value;
    }
    return problem;
  }

  private questionOf(row: Fields): string | undefined {
    const column = this.columns.question;
    const prompt = single(column, row);
    if (!column || (typeof prompt === "string" && !this.unwraps)) return toText(prompt);
    if (!this.last || prompt !== this.last.prompt) this.last = {prompt, question: unwrapPrompt(prompt)};
    return this.last.question;
  }

  private goldOf(value: unknown): string | undefined {
    const name = this.columns.gold?.name ?? "";
    if (typeof value === "string") {
      // An interval such as [1, 2] is a gold as it stands, and a list of texts or a record is not.
      const literal = /^(\[|\{)['"]/.test(value) ? revive(value) : value;
      if (literal !== value) return this.goldOf(literal);
      if (NO_VALUE.test(value)) return void this.notices.once("gold", `A gold of ${quote(value)} was read as no gold.`);
      const isSolution = value.includes("####") || (value.includes("\\boxed") && /[a-z]{3} [a-z]{2}/.test(value));
      return isSolution ? (goldOfSolution(value) ?? value) : value;
    }
    if (isFields(value)) {
      const keys = Object.keys(value).filter((key) => value[key] != null);
      const inner = keys.find((key) => /^(ground_truth|answer|value)$/.test(key));
      if (inner) return this.goldOf(value[inner]);
      this.kind ??= "other";
      const plain = (item: unknown): unknown => (Array.isArray(item) ? item.map(plain) : (toScalar(item) ?? item));
      return jsonText(Object.fromEntries(keys.sort().map((key) => [key, plain(value[key])])));
    }
    if (!Array.isArray(value)) return toText(value);
    const golds = [...new Set(value.map((item) => this.goldOf(item)))];
    if (golds.length < 2) return golds[0];
    if (/final_answer$/.test(name)) return value.map(toText).join(", ");
    this.notices.say(`${quote(name)} lists several golds for a problem. The list was kept whole, as one gold.`);
    return jsonText(value);
  }

  private imagesOf(row: Fields): DumpImage[] {
    for (const column of this.images) {
      const images = [revive(column.get(row))].flat().flatMap(toImage);
      if (images.length) return images;
    }
    return [];
  }
}

/** A row is of one problem, though it may repeat the id or the question for each sample. */
function single(column: Column | undefined, row: Fields): unknown {
  const value = column?.get(row);
  if (!Array.isArray(value) || isChat(value)) return value;
  if (new Set(value.map(toText)).size < 2) return value[0];
  throw new Refusal(
    `${quote(column!.name)} lists several values, so this row may hold several problems.`,
    "Save one problem or one sample a row: in pandas, with explode()."
  );
}

/** A path, a data URL, bytes, or the record of either that the `datasets` library writes. */
export function toImage(value: unknown): DumpImage[] {
  if (isFields(value)) return toImage(value.bytes ?? value.path ?? value.image);
  if (value instanceof Uint8Array) return [value];
  if (typeof value !== "string" || !value) return [];
  const data = /^data:image\/\w+;base64,/.exec(value);
  if (!data) return [value];
  try {
    return [Uint8Array.from(atob(value.slice(data[0].length)), (char) => char.charCodeAt(0))];
  } catch {
    throw new Refusal("An embedded image is not valid base64.", "Mend or delete this record.");
  }
}

/** How pandas and spreadsheets write an empty cell. “None” can be an answer. */
const NO_VALUE = /^\s*(nan|NaN|NAN|#?n\/a|#?N\/A|<NA>)\s*$/;

const FILTERS =
  /^(subject|level|type|difficulty|category|topic|subfield|domain|source|year|split|platform|grade|task|contest_date|(question|answer|problem)_type)$/i;

/** Names of what is already read, and of what no one filters on. */
const NOT_A_FILTER =
  /^(key|found_under|__proto__|unnamed.*|precision|choices|options)$|answer(?!_type$)|solution|gold|^gt|hash|url|image|img_/i;

const OF_A_RUN =
  /pred|correct|score|reward|pass|acc|response|completion|output|prompt|template|token|length|time|latency|seed|temperature|top.?[pk]|model|batch|sample|rollout|major|error|result|status|system|_code/i;

/** Whether a dump's column looks like a run's setting or measurement: by its name, or by holding fractions. */
export function isOfRun(head: Fields[], column: Column): boolean {
  const isFraction = (value: unknown) => /^-?(\d*\.\d*[1-9]|Infinity)/.test(toText(value)!);
  return OF_A_RUN.test(column.name) || valuesOf(head, column).some(isFraction);
}
