// A file of problems with no samples.
import {Refusal} from "../refusal.js";
import {find, keysOf} from "./columns.js";
import {openInput} from "./containers/index.js";
import {memberTexts} from "./containers/json-split.js";
import type {Input, Row} from "./containers/types.js";
import {jsonText, placed, quoteAll} from "./errors.js";
import {findProblem} from "./formats/table.js";
import {Notices} from "./notices.js";
import {findGold, ProblemReader, type ProblemColumns} from "./problem.js";
import type {DumpFile, ProblemSet} from "./types.js";

export async function openProblems(file: DumpFile): Promise<ProblemSet> {
  try {
    const notices = new Notices();
    return read(await openInput(file, notices), notices);
  } catch (error) {
    throw placed(error, file.name);
  }
}

function read(input: Input, notices: Notices): ProblemSet {
  const {head, file} = input;
  const isCode = !!find(head, "entry_point", "test_list", "public_test_cases");
  const columns = isCode ? codeColumns(input) : answerColumns(input, notices);
  if (!columns.question && !(columns.problem && columns.gold)) {
    throw new Refusal(
      head.length ? `No column of questions was found among ${quoteAll(keysOf(head), 40)}.` : "It has no problems.",
      "Give each problem a question and an answer, in columns of those names."
    );
  }
  const reader = new ProblemReader(head, columns, notices, {isOwn: () => !isCode});

  async function* problems() {
    for await (const batch of input.rows()) {
      for (const row of batch) {
        const {where} = row;
        try {
          const problem = reader.read(row.fields);
          if (problem.id === undefined && problem.question === undefined)
            throw new Refusal("This problem has neither an id nor a question.", "Mend or delete it.");
          if (isCode) problem.tests = testsOf(row);
          else if (problem.gold === undefined) notices.count("Some problems have no gold", where);
          yield {where, problem};
        } catch (error) {
          throw placed(error, `${file.name}, ${where}`);
        }
      }
    }
  }
  return {kind: isCode ? "code" : reader.kind, notices: notices.sentences, problems: problems()};
}

function answerColumns(input: Input, notices: Notices): ProblemColumns {
  const {head} = input;
  const {problem, question, gold} = findProblem(input, notices, undefined, true);
  // A batch's requests are the problems of its output.
  return {
    problem: problem ?? find(head, "custom_id"),
    question: question ?? find(head, "body.messages", "body.prompt"),
    gold: gold ?? findGold(head, [])
  };
}

/** A program's prompt is kept to the last space, since a bare continuation is appended to it. */
function codeColumns({head}: Input): ProblemColumns {
  const prompt = find(head, "prompt", "question_content", "text", "question");
  return {problem: find(head, "task_id", "question_id", "id"), question: prompt && {...prompt, isPrompt: false}};
}

/** Lists and records are given as JSON text, as written: to Python, 1.0 is not 1, and an integer has no largest size. */
function testsOf({fields, json}: Row): Record<string, unknown> {
  const written = json === undefined ? undefined : memberTexts(json);
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => {
      if (typeof value === "bigint") return [key, Number(value)];
      return [key, typeof value === "object" && value !== null ? (written?.get(key) ?? jsonText(value)) : value];
    })
  );
}
