// Labels come from files, requests and browser storage. Each is checked here, and trusted afterwards.
// The checks are written out because a schema library would be a sixth of the review page's weight.
import {Refusal} from "../refusal.js";
import {JUDGEMENTS, LABEL_FORMAT, NAME_LIMIT, NOTE_LIMIT, REASON_LIMIT, REASONS, RULES} from "./label.js";
import type {LabelEvent} from "./label.js";

/** What a key must hold, in words and as a test. */
type Check = [expected: string, test: (value: unknown) => boolean];

const oneOf = (values: readonly unknown[]): Check => [values.join(" or "), (value) => values.includes(value)];
const from = (least: number): Check => [
  `a whole number from ${least}`,
  (value) => Number.isSafeInteger(value) && (value as number) >= least
];
const text = (least: number, most = 10_000): Check => [
  `a text of ${least} to ${most} characters`,
  (value) => typeof value === "string" && value.length >= least && value.length <= most
];
const optional = ([expected, test]: Check): Check => [expected, (value) => value === undefined || test(value)];

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

const ID = text(1, 100);
const IDS: Check = ["a list of ids", (value) => Array.isArray(value) && value.length > 0 && value.every(ID[1])];

const REVIEWER = {name: text(1, NAME_LIMIT), kind: oneOf(["person", "model"])};

const STAMP: Record<string, Check> = {
  format: oneOf([1, LABEL_FORMAT]),
  type: oneOf(["label", "undo", "rename"]),
  id: ID,
  time: [
    "a time such as 2026-03-02T10:15:04Z",
    (value) => typeof value === "string" && TIME.test(value) && !Number.isNaN(Date.parse(value))
  ],
  reviewer: ["a name and a kind", isRecord]
};

const UNDO = {...STAMP, undoes: ID};

const LABEL: Record<string, Check> = {
  ...STAMP,
  benchmark: text(1),
  problem: ["a text", (value) => typeof value === "string"],
  trace: [
    "the first 16 hex digits of the response's SHA-256",
    (value) => typeof value === "string" && /^[0-9a-f]{16}$/.test(value)
  ],
  revision: from(1),
  reasoning: oneOf(JUDGEMENTS),
  correct: optional(oneOf([true, false])),
  step: optional(from(1)),
  stepStart: optional(from(0)),
  reason: optional(oneOf(REASONS)),
  note: optional(text(0, NOTE_LIMIT)),
  blind: optional(oneOf([true, false])),
  votes: optional([
    "a list of judgements",
    (value) => Array.isArray(value) && value.length > 0 && value.every((vote) => JUDGEMENTS.includes(vote))
  ]),
  rule: optional(oneOf(RULES))
};

const SAW_OTHERS = {sawOthers: optional(oneOf([true, false]))};

function checksOf({format, type}: Record<string, unknown>): Record<string, Check> {
  if (type === "rename") return {...STAMP, format: oneOf([2]), renames: IDS, revision: from(1)};
  if (format === 1) return type === "undo" ? UNDO : LABEL;
  if (type === "undo") return {...UNDO, ...SAW_OTHERS};
  return {...LABEL, ...SAW_OTHERS, reason: optional(text(1, REASON_LIMIT)), settles: optional(IDS)};
}

const FIX = "Mend or delete that line. The format is in docs/reviewing.md.";

export interface ParsedLabels {
  events: LabelEvent[];
  /** The number of the last line, if it was only half written and so left out. */
  cutOff: number | null;
}

/**
 * Reads JSON Lines. A writer that was killed leaves half a last line. Any other fault is refused, unless `onFault` is
 * given: then it is told, and the line is left out.
 */
export function parseLabels(content: string, file: string, onFault?: (fault: Refusal) => void): ParsedLabels {
  const lines = content.trimEnd().split("\n");
  const events: LabelEvent[] = [];
  for (const [index, untrimmed] of lines.entries()) {
    const line = untrimmed.trim();
    if (!line) continue;
    const where = `${file}, line ${index + 1}`;
    try {
      events.push(checkEvent(JSON.parse(line), where));
    } catch (error) {
      const isJson = error instanceof Refusal;
      // After a power cut, some file systems fill what was not written with zeros.
      if (!isJson && index === lines.length - 1 && "{\0".includes(line[0])) return {events, cutOff: index + 1};
      const fault = isJson ? error : new Refusal("This line is not JSON.", FIX, where);
      if (!onFault) throw fault;
      onFault(fault);
    }
  }
  return {events, cutOff: null};
}

export function checkEvent(value: unknown, where: string): LabelEvent {
  if (!isRecord(value)) throw new Refusal("This is not a label.", FIX, where);
  if (typeof value.format === "number" && value.format > LABEL_FORMAT) {
    const problem = `This label has format ${value.format}, and this version of passk reads up to ${LABEL_FORMAT}.`;
    throw new Refusal(problem, "Update passk.", where);
  }
  const fault =
    faultOf(value, checksOf(value)) ?? faultOf(value.reviewer as Record<string, unknown>, REVIEWER, "reviewer.");
  if (fault) throw new Refusal(`This is not a label: ${fault}.`, FIX, where);
  return value as unknown as LabelEvent;
}

/** A key that is not known is a fault too: it may be a misspelt one whose meaning would be lost. */
function faultOf(record: Record<string, unknown>, checks: Record<string, Check>, prefix = ""): string | null {
  const failed = Object.entries(checks).find(([key, [, test]]) => !test(record[key]));
  if (failed) return `“${prefix}${failed[0]}” must be ${failed[1][0]}`;
  const unknown = Object.keys(record).find((key) => !Object.hasOwn(checks, key));
  return unknown === undefined ? null : `there is no key “${prefix}${unknown}”`;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
