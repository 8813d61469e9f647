// Labels come from files, requests and browser storage. Each is checked here, and trusted afterwards.
import * as z from "zod";
import {Refusal} from "../refusal.js";
import {JUDGEMENTS, LABEL_FORMAT, NAME_LIMIT, NOTE_LIMIT, REASONS, RULES, type LabelEvent} from "./label.js";

// Zod would otherwise compile its checks with Function(), which a content security policy reports.
z.config({jitless: true});

const stamp = {
  format: z.literal(LABEL_FORMAT),
  id: z.string().min(1).max(100),
  time: z.iso.datetime({offset: true}),
  reviewer: z.strictObject({name: z.string().min(1).max(NAME_LIMIT), kind: z.enum(["person", "model"])})
};

const schema: z.ZodType<LabelEvent> = z.discriminatedUnion("type", [
  z.strictObject({
    ...stamp,
    type: z.literal("label"),
    benchmark: z.string().min(1),
    problem: z.string(),
    trace: z.string().regex(/^[0-9a-f]{16}$/, "expected the first 16 hex digits of the response's SHA-256"),
    revision: z.int().min(1),
    reasoning: z.enum(JUDGEMENTS),
    correct: z.boolean().optional(),
    step: z.int().min(1).optional(),
    stepStart: z.int().min(0).optional(),
    reason: z.enum(REASONS).optional(),
    note: z.string().max(NOTE_LIMIT).optional(),
    blind: z.boolean().optional(),
    votes: z.array(z.enum(JUDGEMENTS)).min(1).optional(),
    rule: z.enum(RULES).optional()
  }),
  z.strictObject({...stamp, type: z.literal("undo"), undoes: z.string().min(1)})
]);

const FIX = "Mend or delete that line. The format is in docs/reviewing.md.";

export interface ParsedLabels {
  events: LabelEvent[];
  /** The number of the last line, if it was only half written and so left out. */
  cutOff: number | null;
}

/** Reads JSON Lines. A writer that was killed leaves half a last line; any other fault is refused. */
export function parseLabels(text: string, file: string): ParsedLabels {
  const lines = text.trimEnd().split("\n");
  const events: LabelEvent[] = [];
  for (const [index, untrimmed] of lines.entries()) {
    const line = untrimmed.trim();
    if (!line) continue;
    const where = `${file}, line ${index + 1}`;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      // After a power cut, some file systems fill what was not written with zeros.
      if (index === lines.length - 1 && "{\0".includes(line[0])) return {events, cutOff: index + 1};
      throw new Refusal("This line is not JSON.", FIX, where);
    }
    events.push(checkEvent(value, where));
  }
  return {events, cutOff: null};
}

function checkEvent(value: unknown, where: string): LabelEvent {
  const format = (value as {format?: unknown} | null)?.format;
  if (typeof format === "number" && format > LABEL_FORMAT) {
    const problem = `This label has format ${format}, and this version of passk reads up to ${LABEL_FORMAT}.`;
    throw new Refusal(problem, "Update passk.", where);
  }
  const {data, error} = schema.safeParse(value);
  if (data) return data;
  const [{path, message}] = error.issues;
  throw new Refusal(`This is not a label. ${path.length ? `“${path.join(".")}”: ` : ""}${message}.`, FIX, where);
}
