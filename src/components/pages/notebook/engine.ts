// Gives cells to Observable's runtime, which runs each again when a name that it reads has changed.
import {Runtime, RuntimeError, type Module, type Observer, type Variable} from "observablehq:runtime";
import {Generators} from "observablehq:stdlib";
import {compileHole, compileHoles, compileScript, type Compiled} from "../../../lib/notebook/compile.js";
import {formatCell, type Cell} from "../../../lib/notebook/document.js";
import {sqlTemplate} from "../../../lib/notebook/holes.js";
import {bareSql, bind, namesWritten, writes} from "../../../lib/notebook/sql.js";
import type {Report} from "../../../lib/report/report.js";
import {mentions} from "../../../lib/report/sql/database.js";
import {sceneIn} from "../../kit/comparison.js";
import {browserGlobal, builtins, CELL_NAMES} from "./builtins.js";
import type {Guard} from "./guard.js";
import {blockNode, errorNode, inlineNodes, writeProse} from "./output.js";
import {Queries} from "./queries.js";
import {resultView} from "./result.js";

export interface Runnable {
  /** The cell as it was last run, which lags behind what is being typed. */
  committed: Cell;
  output: HTMLElement;
}

/** One cell as the runtime holds it. */
interface Defined {
  signature: string;
  /** The name of a variable that settles, and never fails, each time that this cell's query has ended. */
  done: string;
  /** The nearest query above that makes or changes a table, which this one waits for. */
  after: Defined | null;
  /** The tables that it failed to make or change. What they now hold is not what the notebook says. */
  spoiled: string[];
  variables: Variable[];
  controller: AbortController;
}

type Body = (scope: Record<string, unknown>) => Promise<unknown>;

export class Engine {
  readonly queries: Queries;
  readonly names: string[];
  private module: Module;
  private defined = new Map<Runnable, Defined>();
  private cells: readonly Runnable[] = [];
  private serial = 0;

  constructor(
    private report: Report,
    column: Element,
    private guard: Guard
  ) {
    const library = builtins(report, column);
    this.names = [...CELL_NAMES, ...Object.keys(library)];
    this.module = new Runtime(library, browserGlobal).module();
    this.queries = new Queries(report);
    this.queries.onRestart = () => this.update(this.cells, ({committed}) => isWriter(committed));
  }

  /** Runs the cells that are new or changed, or are picked by `again`, and ends those that are gone. */
  update(cells: readonly Runnable[], again: (cell: Runnable) => boolean = () => false): void {
    this.cells = cells;
    for (const cell of this.defined.keys()) if (!cells.includes(cell)) this.end(cell);
    let writer: Defined | null = null;
    for (const cell of cells) {
      const after: Defined | null = cell.committed.kind === "sql" ? writer : null;
      const signature: string = `${after?.done} ${formatCell(cell.committed)}`;
      let defined = this.defined.get(cell);
      if (!defined || defined.signature !== signature || again(cell)) {
        this.end(cell);
        defined = {
          signature,
          done: `query ${++this.serial}`,
          after,
          spoiled: [],
          variables: [],
          controller: new AbortController()
        };
        this.defined.set(cell, defined);
        this.define(cell, defined);
      }
      if (isWriter(cell.committed)) writer = defined;
    }
  }

  /** Where cells make tables, it starts from a database without them. */
  runAll(cells: readonly Runnable[]): void {
    if (cells.some(({committed}) => isWriter(committed))) this.queries.stop();
    this.update(cells, () => true);
  }

  private end(cell: Runnable): void {
    const defined = this.defined.get(cell);
    defined?.controller.abort();
    for (const variable of defined?.variables ?? []) variable.delete();
    this.defined.delete(cell);
  }

  private define({committed, output}: Runnable, defined: Defined): void {
    const {kind, source} = committed;
    const attempt = (place: HTMLElement, work: () => void): void => {
      try {
        work();
      } catch (error) {
        place.replaceChildren(errorNode(error, new Map(), "cell"));
        place.ariaBusy = null;
        if (!isWriter(committed)) return;
        defined.spoiled = namesWritten(source);
        defined.variables.push(this.module.variable({}).define(defined.done, [], () => null));
      }
    };
    if (kind === "md") {
      for (const {hole, place} of writeProse(output, source))
        attempt(place, () => this.attach(compileHole(hole), defined, place, inlineNodes));
    } else if (kind === "sql" && source.trim()) attempt(output, () => this.defineQuery(committed, defined, output));
    else attempt(output, () => this.attach(compileScript(source), defined, output, (value) => [blockNode(value)]));
  }

  private defineQuery(cell: Cell, defined: Defined, output: HTMLElement): void {
    const {id, traces} = cell.attributes;
    const {strings, holes} = sqlTemplate(cell.source);
    const values = compileHoles(holes);
    const naming = id ? compileScript(`const ${id} = $rows;`) : null;
    const inputs = new Map(values.inputs);
    for (const name of [defined.after?.done, traces, "display"]) if (name) inputs.set(name, 0);
    const script = `cell-${++this.serial}`;
    const [evaluate, name] = [this.load(values, script), naming && this.load(naming, script)];
    const {signal} = defined.controller;
    const query: Body = async (scope) => {
      checkUnspoiled(cell, defined);
      const statement = bind(strings, holes.length ? ((await evaluate(scope)) as unknown[]) : []);
      const scene = traces ? sceneIn(scope[traces]) : undefined;
      const answer = await this.queries.ask(statement, {signal, scene, passedOn: !!id || isWriter(cell)});
      (scope.display as (node: Node) => void)(await resultView(this.report, cell, answer));
      return name?.({$rows: answer.result.rows()});
    };
    const compiled = {inputs, outputs: naming?.outputs ?? [], expression: false, code: ""};
    // The runtime passes a failure on to all that depends on it, so the queries below wait for a generator instead.
    let ended = false;
    let onEnd = (): void => void (ended = true);
    if (isWriter(cell)) {
      const ends = Generators.observe((notify) => {
        onEnd = () => notify(null);
        if (ended) onEnd();
      });
      defined.variables.push(this.module.variable({}).define(defined.done, [], () => ends));
    }
    const end = (failed: boolean): void => {
      defined.spoiled = failed ? namesWritten(cell.source) : [];
      onEnd();
    };
    this.attach(compiled, defined, output, (node) => [node as Node], {script, body: query, onEnd: end});
  }

  private attach(
    compiled: Compiled,
    {variables, controller: {signal}}: Defined,
    place: HTMLElement,
    render: (value: unknown) => (Node | string)[],
    {script = `cell-${++this.serial}`, body = this.load(compiled, script), onEnd}: Overrides = {}
  ): void {
    const inputs = [...compiled.inputs.keys()].filter((name) => !CELL_NAMES.includes(name));
    const displays = compiled.inputs.has("display") || compiled.inputs.has("view");
    let shown = false;
    let turn = 0;
    const fail = (error: unknown): void => {
      if (!signal.aborted) place.replaceChildren(errorNode(error, compiled.inputs, script));
    };
    const settle = (failed: boolean, show: () => void): void => {
      if (signal.aborted) return;
      try {
        show();
      } catch (error) {
        fail(error);
      }
      place.ariaBusy = null;
      onEnd?.(failed);
    };
    const observer: Observer = {
      pending: () => void (signal.aborted || (place.ariaBusy = "true")),
      rejected: (error) => settle(true, () => fail(error)),
      fulfilled: (value) =>
        settle(false, () => {
          if (compiled.expression && !displays) place.replaceChildren(...render(value));
          else if (!shown) place.replaceChildren();
        })
    };
    const definition = (...values: unknown[]): Promise<unknown> => {
      const mine = ++turn;
      shown = false;
      const display = (value: unknown): unknown => {
        if (mine !== turn || signal.aborted) return value;
        if (!shown) place.replaceChildren();
        shown = true;
        place.append(...(value instanceof Promise ? [later(value, render, fail)] : render(value)));
        return value;
      };
      const view = (input: unknown): unknown => Generators.input(display(input));
      const sql = async (strings: TemplateStringsArray, ...params: unknown[]): Promise<unknown[]> => {
        if (!strings.raw) throw new Error("Write sql`SELECT …`, with backticks, so that each ${…} stays a value.");
        return (await this.queries.ask(bind(strings.raw, params), {signal, passedOn: true})).result.rows();
      };
      return body({...Object.fromEntries(inputs.map((name, i) => [name, values[i]])), display, view, sql});
    };
    place.ariaBusy = "true";
    variables.push(this.module.variable(observer).define(script, inputs, definition));
    for (const name of compiled.outputs) {
      const rejected = (error: unknown) => (error instanceof RuntimeError && error.input === script) || fail(error);
      const pick = (exports: unknown): unknown => (exports as Record<string, unknown>)[name];
      variables.push(this.module.variable({rejected}).define(name, [script], pick));
    }
  }

  private load({code, inputs}: Compiled, script: string): Body {
    // eslint-disable-next-line no-eval -- Running its author's code is what a notebook is for.
    const run = (0, eval)(`${code}\n//# sourceURL=${script}`) as (...values: unknown[]) => Promise<unknown>;
    return (scope) => this.guard.run(() => run(...Array.from(inputs.keys(), (name) => scope[name])));
  }
}

interface Overrides {
  /** The name of its variable, and of its code in a stack trace. */
  script?: string;
  body?: Body;
  onEnd?(failed: boolean): void;
}

function isWriter({kind, source}: Cell): boolean {
  return kind === "sql" && writes(source);
}

function checkUnspoiled({source}: Cell, {after}: Defined): void {
  for (let above = after; above; above = above.after) {
    const name = above.spoiled.find((table) => mentions(bareSql(source), table));
    if (name) throw new Error(`This reads ${name}, and a query above that writes it has failed.`);
  }
}

/** Some of the kit's figures take time, and `display` should not need an `await` for those alone. */
function later(value: Promise<unknown>, render: (value: unknown) => (Node | string)[], fail: (error: unknown) => void) {
  const place = Object.assign(document.createElement("span"), {ariaBusy: "true"});
  value.then(
    (settled) => place.replaceWith(...render(settled)),
    (error) => place.isConnected && fail(error)
  );
  return place;
}
