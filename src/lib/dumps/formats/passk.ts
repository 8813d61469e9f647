// The samples and the counts that `passk export` writes.
import {canVote, KINDS, type Kind} from "../../model/study.js";
import {Refusal} from "../../refusal.js";
import {find, keysOf, revive} from "../columns.js";
import type {Fields} from "../containers/types.js";
import {quote} from "../errors.js";
import {has, knownSettings, type Format} from "../layout.js";
import {EXPORT_MARK, EXPORT_PREFIX, EXPORT_VERSION} from "../names.js";
import {orderCheck, stopRuleOf, STOP_COLUMNS} from "../stop-columns.js";
import {toNumber, toScalar, toText} from "../values.js";
import {RESERVED_NAMES} from "../../model/sample.js";

/** Any other column is one of the samples' own. */
const KNOWN = [
  ...RESERVED_NAMES,
  ...["choices", "precision", "holds", "kind", "simulated", "overrulings_not_counted", EXPORT_MARK],
  ...["model", "temperature", "top_p", "max_tokens", "template"],
  ...Object.values(STOP_COLUMNS)
];

export const passkExport: Format = {
  name: "passk export",
  recognise: (input) => has(input, EXPORT_MARK),
  layout({head}) {
    if (toNumber(head[0][EXPORT_MARK]) !== EXPORT_VERSION)
      throw new Refusal(`This export is of version ${quote(head[0][EXPORT_MARK])}.`, "Update passk to read it.");
    // Names are exact here: `seed_` is one of the samples' own columns.
    const exact = (name: string) => (keysOf(head).includes(name) ? find(head, name) : undefined);
    const named = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, exact(field)]));
    const kindOf = (row: Fields) => KINDS.find((kind) => kind === row.kind) as Kind;
    const own = keysOf(head).filter((key) => key.startsWith(EXPORT_PREFIX));
    const checkOrder = orderCheck();
    const ofSamples = {
      ...named("answer", "correct", "tokens", "finish", "seed"),
      response: {name: "response", get: (row: Fields) => row.response ?? ""}
    };
    return {
      columns: {
        ...named("benchmark", "problem", "question", "gold"),
        ...(exact("correct") ? ofSamples : named("n", "c"))
      },
      runs: [exact("run") ?? []].flat(),
      about: null,
      ignored: [...KNOWN, ...own],
      stated(row) {
        const template = toText(row.template);
        const settings = knownSettings(toText(row.model), row.temperature, row.top_p, row.max_tokens);
        const stopAfter = stopRuleOf(row);
        return {kind: kindOf(row), settings: {...settings, ...(template && {template}), ...(stopAfter && {stopAfter})}};
      },
      describe(problem, row) {
        const [choices, precision] = [revive(row.choices), toNumber(row.precision)];
        if (Array.isArray(choices)) problem.choices = choices.map((choice) => toText(choice) ?? "");
        if (precision !== undefined) problem.precision = precision;
        const values = own.map((key) => [key.slice(EXPORT_PREFIX.length), toScalar(row[key])]);
        problem.columns = Object.fromEntries(values.filter(([, value]) => value !== undefined));
      },
      // An empty cell is an empty response in a run that has traces, and no response in one that has none.
      detail(sample, row) {
        checkOrder(row);
        if (row.holds !== "traces") delete sample.response;
        if (!canVote(kindOf(row)) || (row.holds !== "traces" && row.holds !== "answers")) delete sample.answer;
        if (row.kind !== "code" || !row.outcome || sample.correct) return;
        sample.outcome = row.outcome === "timeout" || row.outcome === "error" ? row.outcome : "wrong";
        sample.reason = toText(row.reason);
      }
    };
  }
};
