// A conversation as one response: all that follows the question.
import {Refusal} from "../refusal.js";
import {valuesOf, type Column} from "./columns.js";
import {isFields, type Fields} from "./containers/types.js";
import {jsonText, quote} from "./errors.js";
import {isChat, messageText, roleOf, toText} from "./values.js";

/** One turn is its bare text. Where others speak too, each turn stands under its role, as in `[tool]`. */
export function turnsText(turns: Fields[]): string {
  if (turns.every((turn) => roleOf(turn) === "assistant")) return turns.map(messageText).join("\n\n");
  return turns
    .map((turn) => `[${roleOf(turn)}]\n${[messageText(turn), ...callsOf(turn)].join("\n").trim()}`)
    .join("\n\n");
}

/** A response is text, a message, or several. */
export function toResponse(value: unknown, column: string): string | undefined {
  if (typeof value === "string") return value;
  if (isChat(value)) return turnsText(value);
  if (isFields(value) && isFields(value.message)) return messageText(value.message);
  if (isFields(value) && ("content" in value || "text" in value)) return messageText(value);
  if (Array.isArray(value) && value.length === 1) return toResponse(value[0], column);
  if (!isFields(value) && !Array.isArray(value)) return toText(value);
  throw new Refusal(
    `${quote(column)} should hold a response's text, but holds ${quote(value)}.`,
    "Name the text with --map response=COLUMN. A path such as outputs.text reaches into records."
  );
}

function callsOf(turn: Fields): string[] {
  const calls = [turn.tool_calls ?? (turn.type === "tool_call" ? turn : [])].flat();
  return calls.map((call) => {
    if (!isFields(call)) return toText(call) ?? "";
    const called = isFields(call.function) ? call.function : call;
    return `${toText(called.name ?? called.tool_name ?? called.function) ?? "call"}(${toText(called.arguments) ?? ""})`;
  });
}

function isConversation(value: unknown): value is Fields[] {
  return isChat(value) && value.some((turn) => roleOf(turn) !== "assistant");
}

/** The conversations in a cell, which is one or a list of them. */
export function conversationsIn(cell: unknown): Fields[][] {
  return isChat(cell) ? [cell] : Array.isArray(cell) ? cell.filter(isChat) : [];
}

/**
 * A column of conversations as two: of the turns up to the question, and of the text after it. Worked examples may
 * come first, so the question's turn is the one that holds `question`, or else the first in which the rows differ.
 */
export function splitConversations(head: Fields[], column: Column, question?: Column): {prompt: Column; reply: Column} {
  const usual = firstDiffering(valuesOf(head, column).flatMap(conversationsIn));
  const replyStart = (turns: Fields[], row: Fields): number => {
    const isUsers = turns.map((turn) => roleOf(turn) === "user");
    const first = turns.findIndex((turn) => roleOf(turn) !== "system");
    if (!isUsers[first]) return first;
    const asked = question?.get(row);
    const words = (isChat(asked) ? messageText(asked[asked.length - 1]) : toText(asked))?.trim();
    const holding = words ? turns.findIndex((turn, i) => isUsers[i] && messageText(turn).includes(words)) : -1;
    let start = holding >= 0 ? holding : isUsers[usual] ? usual : first;
    while (isUsers[start]) start++;
    return start;
  };
  const reply = (cell: unknown, row: Fields): unknown => {
    if (isConversation(cell)) return turnsText(cell.slice(replyStart(cell, row)));
    if (!Array.isArray(cell)) return cell;
    if (!cell.length) return "";
    return cell.map((item) => (isChat(item) ? turnsText(item.slice(replyStart(item, row))) : item));
  };
  const prompt = (row: Fields): unknown => {
    const [turns] = conversationsIn(column.get(row));
    return turns?.slice(0, replyStart(turns, row));
  };
  return {
    prompt: {name: column.name, get: prompt},
    reply: {name: column.name, get: (row) => reply(column.get(row), row)}
  };
}

function firstDiffering([first = [], ...others]: Fields[][]): number {
  const said = (turn?: Fields) => jsonText(turn && messageText(turn));
  return first.findIndex((turn, i) => others.some((turns) => said(turns[i]) !== said(turn)));
}
