// Turns JavaScript into a function of the names that it reads, by Framework's own rules of scope.
import {checkAssignments} from "@observablehq/framework/dist/javascript/assignments.js";
import {findDeclarations} from "@observablehq/framework/dist/javascript/declarations.js";
import {findReferences} from "@observablehq/framework/dist/javascript/references.js";
import {parse, type Program} from "acorn";
import {CellError, lineAt, type Hole} from "./holes.js";

export interface Compiled {
  /** Each name that it reads, with the line on which it first does. */
  inputs: Map<string, number>;
  outputs: string[];
  /** Whether it is one expression, whose value is to be shown. Otherwise it returns its outputs by name. */
  expression: boolean;
  /** An async function of the inputs. Its lines are those of the cell. */
  code: string;
}

export function compileScript(source: string): Compiled {
  const program = parseProgram(source);
  const [first, ...rest] = program.body;
  const foreign = program.body.find(({type}) => /^(Import|Export)/.test(type));
  if (foreign) {
    const message = "A cell has no import or export. Plot, d3, aq, Inputs and the kit are already at hand.";
    throw new CellError(message, lineAt(source, foreign.start));
  }
  const references = findReferences(program);
  const outputs = withLine(() => {
    checkAssignments(program, references, source);
    return [...new Set(findDeclarations(program, source).map(({name}) => name))];
  });
  const inputs = new Map(references.toReversed().map(({name, start}) => [name, lineAt(source, start)]));
  const expression = first?.type === "ExpressionStatement" && rest.length === 0 && source[first.end - 1] !== ";";
  const body = expression ? `return (${source}\n);` : `${source}\n;return {${outputs}};`;
  return {inputs, outputs, expression, code: `async (${[...inputs.keys()]}) => {"use strict"; ${body}}`};
}

/** The value of one hole. */
export function compileHole({source, line}: Hole): Compiled {
  return compileScript(`${"\n".repeat(line - 1)}(${source}${source.includes("//") ? "\n" : ""})`);
}

/** The values of several holes, as an array. */
export function compileHoles(holes: readonly Hole[]): Compiled {
  let text = "[";
  for (const {source, line} of holes)
    text += `${"\n".repeat(Math.max(0, line - lineAt(text, text.length)))}(${source}),`;
  return compileScript(`${text}]`);
}

function parseProgram(source: string): Program {
  return withLine(() => parse(source, {ecmaVersion: "latest", sourceType: "module"}));
}

/** Acorn and Framework end a message with (line:column). */
function withLine<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const found = /^(.*) \((\d+):\d+\)$/s.exec((error as Error).message);
    throw found ? new CellError(`${found[1]}.`, Number(found[2])) : error;
  }
}
