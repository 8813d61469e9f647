// Refusals of a file whose columns cannot be told: each shows the candidates, and the ways to try.
import {keysOf} from "./columns.js";
import type {Fields} from "./containers/types.js";
import {NoSamples, Unclear, type Remedy} from "./errors.js";
import {endsOnAnswer, likely, type Guessed} from "./guess.js";
import type {Columns} from "./layout.js";
import {leavesOf, withExamples, type Leaf} from "./paths.js";
import {toText} from "./values.js";
import {isVerdict} from "./verdicts.js";

const OF_A_SAMPLE: Guessed[] = ["response", "answer", "correct"];

export function checkEnough(head: Fields[], columns: Columns, isResponseNamed: boolean): void {
  const {problem, question, response, answer, correct, n, c} = columns;
  // `response` beside `response_2` is one of several.
  const isSibling = (key: string) => key !== response?.name && key.replace(/[ _.-]?\d+$/, "") === response?.name;
  if (!isResponseNamed && keysOf(head).some(isSibling))
    throw severalRuns(head, {problem, question, gold: columns.gold});
  if (!(response || answer || correct || (n && c))) throw noSamples(head, columns);
  if (problem || question) return;
  const ids = freeLeaves(head, columns).filter(({values}) =>
    values.every((value) => /^[^\n]+$/.test(toText(value) ?? ""))
  );
  const isId = ({words}: Leaf) =>
    /\b(id|idx|index|name|no|number|key|title|q|i)$/.test(words) && !/\b(sample|request|run)\b/.test(words);
  throw new (head.length > 1 ? Unclear : NoSamples)(
    `No column says which problem a row belongs to. The columns are:${withExamples(leavesOf(head))}`,
    "Name one with --map problem=COLUMN or --map question=COLUMN.",
    undefined,
    [
      ...ids.filter((leaf) => isId(leaf) && new Set(leaf.values).size > 1).map(({name}) => ({map: {problem: name}})),
      ...freeLeaves(head, columns)
        .filter(isProse)
        .map(({name}) => ({map: {question: name}}))
    ]
  );
}

function noSamples(head: Fields[], columns: Columns): Unclear {
  if (OF_A_SAMPLE.some((field) => likely(field, head, columns).length > 1)) return severalRuns(head, columns);
  // A set of problems may have worked solutions, and no command should pass those off as a model's.
  const free = freeLeaves(head, columns).filter(
    ({words}) => !/solution|cot\b|rationale|analysis|explanation|gold|truth|\bgt\b|reference|hint/.test(words)
  );
  const texts = free.filter(({values}) => values.some(endsOnAnswer));
  const marks = free.filter(({values}) => values.every(isVerdict) && new Set(values.map(toText)).size > 1);
  return new NoSamples(
    `No column of responses, answers, verdicts or counts was recognised. The columns are:${withExamples(leavesOf(head))}`,
    "Name one, as in --map response=COLUMN, --map correct=COLUMN, or --map n=COLUMN --map c=COLUMN. A file of problems goes after --problems.",
    undefined,
    [...texts.map(({name}) => ({map: {response: name}})), ...marks.map(({name}) => ({map: {correct: name}}))]
  );
}

/** One row holds several methods' columns, such as `plain_correct` and `tuned_correct`, or numbered samples. */
function severalRuns(head: Fields[], columns: Columns): Unclear {
  const rivals = OF_A_SAMPLE.map((field) => ({field, leaves: likely(field, head, columns)}));
  const [lead] = rivals.flatMap(({leaves}) => (leaves.length > 1 ? leaves : []));
  const all = rivals.flatMap(({leaves}) => leaves);
  // The words of its path that its rivals lack name its method.
  const [, rival] = rivals.find(({leaves}) => leaves.includes(lead))?.leaves ?? [];
  const method = lead?.words.split(" ").filter((word) => !rival?.words.split(" ").includes(word)) ?? [];
  const isOfMethod = (leaf: Leaf) =>
    leaf === lead || (method.length > 0 && method.every((word) => leaf.words.split(" ").includes(word)));
  const isNumbered = all.every(({name}) => /\d$/.test(name));
  const map: Remedy["map"] = {};
  for (const {field, leaves} of rivals) {
    const name = leaves.find(isOfMethod)?.name;
    if (name) map[field] = isNumbered ? name.replace(/\d+$/, "*") : name;
  }
  const answers = freeLeaves(head, columns).filter((leaf) => /\banswer$/.test(leaf.key) && !all.includes(leaf));
  const answer = answers.find(isOfMethod);
  if (answer && !isNumbered) map[answer.values.some(endsOnAnswer) ? "response" : "answer"] ??= answer.name;
  return new Unclear(
    `Several columns could hold this run's samples:${withExamples([...all, ...answers])}`,
    "Name those of this run with --map, and add each other run in the same way.",
    undefined,
    lead ? [{map}] : []
  );
}

function freeLeaves(head: Fields[], columns: Columns): Leaf[] {
  const taken = Object.values(columns).map((column) => column?.name);
  return leavesOf(head).filter(({name}) => !taken.includes(name));
}

function isProse({values}: Leaf): boolean {
  return values.every((value) => typeof value === "string" && /\s/.test(value)) && new Set(values).size > 1;
}
