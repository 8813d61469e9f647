// Reading one cell as the type that its field needs.
import type {Scalar} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {decode} from "./containers/text.js";
import {isFields, type Fields} from "./containers/types.js";
import {jsonText, quote} from "./errors.js";

/** Text stays exactly as written. Undefined for an empty cell. */
export function toText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (value == null || Number.isNaN(value)) return undefined;
  if (value instanceof Uint8Array) return decode(value);
  if (value instanceof Date) return value.toJSON() ?? undefined;
  return typeof value === "object" ? jsonText(value) : String(value);
}

/** 7, "7" and "7.0" are one id: pandas writes the last when a column of integers has a gap. */
export function toId(value: unknown): string | undefined {
  const text = toText(value)?.trim();
  return text?.replace(/^(\d+)\.0$/, "$1") || undefined;
}

/** NaN for what is not a number, and undefined for an empty cell. */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === "bigint") return Number(value);
  if (value == null || typeof value === "number") return value == null || Number.isNaN(value) ? undefined : value;
  if (typeof value !== "string" || value.length > 60) return NaN;
  const text = value.trim();
  if (/^(|nan|none|null|n\/?a|<na>)$/i.test(text)) return undefined;
  return /^[+-]?(\d+[.,]?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
}

export function toWhole(value: unknown, column: string): number | undefined {
  if (typeof value === "string" && /^\s*[1-9]\d{0,2}(\.\d{3}|,000)\s*$/.test(value)) {
    throw new Refusal(
      `${quote(value)} in ${quote(column)} may be a decimal or thousands.`,
      "Save whole numbers with no separator."
    );
  }
  const grouped = typeof value === "string" && /^[1-9]\d{0,2}([,'\s]\d{3})+$/.test(value.trim());
  const number = toNumber(grouped ? value.replace(/\D/g, "") : value);
  if (number === undefined || (Number.isSafeInteger(number) && number >= 0)) return number;
  throw new Refusal(
    `${quote(column)} should hold a whole number, but holds ${quote(value)}.`,
    "Mend the value, or name the right column with --map."
  );
}

/** Numbers are numbers whether the file is JSON or CSV. */
export function toScalar(value: unknown): Scalar | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value === "number" || typeof value === "bigint") return toNumber(value);
  if (typeof value !== "string" || value.length > 80 || value.includes("\n")) return undefined;
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(value) ? Number(value) : value;
}

export function isChat(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => isFields(item) && "role" in item);
}

/** OpenCompass says HUMAN and BOT. */
export function roleOf(message: Fields): string {
  const role = toText(message.role)?.toLowerCase() ?? "";
  return role === "human" ? "user" : role === "bot" || role === "model" ? "assistant" : role;
}

/** A list of samples, which a conversation is not. */
export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) && !(isChat(value) && value.some((message) => roleOf(message) !== "assistant"));
}

/** A list of several samples. */
export function isMany(value: unknown): boolean {
  return isList(value) && value.length > 1;
}

/** A chat message's text. Its content is text or a list of parts, and its reasoning may come apart from either. */
export function messageText(message: Fields): string {
  const content = message.content ?? message.text ?? message.prompt;
  const parts = Array.isArray(content) ? content.filter(isFields) : [];
  const texts = (key: string) => parts.flatMap((part) => (typeof part[key] === "string" ? [part[key]] : []));
  const text = Array.isArray(content) ? texts("text").join("\n") : (toText(content) ?? "");
  if (message.type === "cot") return withReasoning(text, "");
  const thoughts = parts.map((part) => (part.redacted ? part.summary : (part.reasoning ?? part.thinking)));
  const reasoning =
    message.reasoning_content ??
    message.reasoning ??
    thoughts.filter((text) => text && typeof text === "string").join("\n");
  return withReasoning(reasoning, text);
}

export function withReasoning(reasoning: unknown, text: string): string {
  return typeof reasoning === "string" && reasoning.trim() ? `<think>${reasoning}</think>${text}` : text;
}
