// verl's v1 trainer logs every output of an agent's session, each with the score of the last. Its `uid` is
// PROMPT_SESSION_INDEX, where PROMPT is drawn afresh at each step, and the rows are sorted by it.
import type {Column} from "../columns.js";
import {withRows} from "../containers/reshape.js";
import type {Fields, Input, Row} from "../containers/types.js";
import {turnsText} from "../conversation.js";
import type {Notices} from "../notices.js";
import {lookAhead} from "../runs.js";
import {toText} from "../values.js";

const UID = /^(.+)_(\d+)_\d+$/;
const partsOf = (row: Fields) => UID.exec(toText(row.uid) ?? "")?.slice(1) ?? [];

export function hasSessions({head}: Input): boolean {
  return head.every((row) => partsOf(row).length > 0);
}

/** One row for each session. */
export function joinSessions(input: Input): Promise<Input> {
  return withRows(input, async function* (batches) {
    let session: Row[] = [];
    const keyOf = ({fields, where}: Row) => `${toText(fields.step)} ${partsOf(fields).join("_") || where}`;
    for await (const batch of batches) {
      const rows: Row[] = [];
      for (const row of batch) {
        if (session.length && keyOf(session[0]) !== keyOf(row)) {
          rows.push(joined(session));
          session = [];
        }
        session.push(row);
      }
      yield rows;
    }
    if (session.length) yield [joined(session)];
  });
}

/** What the environment said between two outputs is the part of the later input that is new. */
function joined(session: Row[]): Row {
  const [first, last] = [session[0], session[session.length - 1]];
  if (first === last) return first;
  let known = "";
  const turns = session.flatMap(({fields}, i) => {
    const [input, output] = [toText(fields.input) ?? "", toText(fields.output) ?? ""];
    const news = input.startsWith(known) ? input.slice(known.length) : input;
    known = input + output;
    const [, role = "user", content = news] = /^\s*(user|tool)\n([^]*)\nassistant\n$/.exec(news) ?? [];
    return [...(i ? [{role, content}] : []), {role: "assistant", content: output}];
  });
  return {...first, fields: {...last.fields, input: first.fields.input, output: turnsText(turns)}};
}

/**
 * The ids of the problems that their words do not tell apart, as with “Find x.” under a picture. Other prompts with the
 * same words are copies in a repeated data set.
 */
export async function pictureIds(input: Input, notices: Notices): Promise<Column | undefined> {
  const prompts = new Map<string | undefined, {golds: Set<string | undefined>; uids: Set<string>}>();
  const wordsOf = (row: Fields) => `${toText(row.step)} ${toText(row.input)}`;
  for await (const batch of lookAhead(input)) {
    for (const fields of batch) {
      const seen = prompts.get(wordsOf(fields)) ?? {golds: new Set(), uids: new Set()};
      seen.golds.add(toText(fields.gts));
      seen.uids.add(partsOf(fields)[0]);
      prompts.set(wordsOf(fields), seen);
    }
  }
  const all = [...prompts.values()];
  if (all.some(({golds, uids}) => golds.size === 1 && uids.size > 1))
    notices.say(
      "Prompts with the same words and gold were pooled. If their pictures differ, pass --map 'problem=uid~(.*)_\\d+_\\d+'."
    );
  if (all.every(({golds}) => golds.size === 1)) return undefined;
  notices.say(
    "Prompts with the same words have different golds, so “uid” tells them apart. It changes at each step, so they cannot be paired by it."
  );
  return {
    name: "uid (its first part)",
    get: (row) => (prompts.get(wordsOf(row))?.golds.size === 1 ? undefined : partsOf(row)[0])
  };
}
