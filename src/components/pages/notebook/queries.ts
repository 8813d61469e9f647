// A notebook's queries, which take turns, so that one can be ended without losing those that wait.
import {comparisonParams} from "../../../lib/model/comparison.js";
import {readsText, type Statement} from "../../../lib/notebook/sql.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import type {Result} from "../../../lib/report/sql/database.js";
import type {TextProgress, TextSelection} from "../../../lib/report/sql/text.js";
import {isFiltered, runsOf, type Scene} from "../../comparison/scene.js";
import {query, stopQueries} from "../../db/query.js";
import {decimal, list} from "../../ui/format.js";

/** Ending a query costs a restart of DuckDB, so one that nobody waits for has this long to end by itself. */
const GRACE_MS = 1500;

export interface Asking {
  /** Aborts when the cell is changed or removed. */
  signal: AbortSignal;
  /** The only comparison whose text `traces` is to hold. */
  scene?: Scene;
  /** Whether the result goes on to other cells, where no note on what it covers can follow it. */
  passedOn: boolean;
}

export interface Answer {
  result: Result;
  /** What the `traces` table lacked. */
  note: string;
}

export class Queries {
  /** How many are running or waiting, and how far the text has come. */
  onChange: (open: number, progress: string) => void = () => {};
  /** DuckDB was restarted to be rid of a query, and has lost the tables that cells made. */
  onRestart: () => void = () => {};
  private turn: Promise<unknown> = Promise.resolve();
  private open = 0;
  private stops = 0;

  constructor(private report: Report) {}

  ask(statement: Statement, asking: Asking): Promise<Answer> {
    const {stops} = this;
    const answer = this.turn.then(() => {
      if (stops !== this.stops || asking.signal.aborted) throw new Error("The query was stopped.");
      return this.run(statement, asking);
    });
    this.onChange(++this.open, "");
    this.turn = answer.catch(() => {}).then(() => this.onChange(--this.open, ""));
    return answer;
  }

  /** Ends the running query and all that wait. */
  stop(): void {
    this.stops++;
    stopQueries(this.report);
  }

  private async run({sql, params}: Statement, {signal, scene, passedOn}: Asking): Promise<Answer> {
    const notes = readsText(sql) ? this.textNotes(scene, passedOn) : [];
    const text = {...(scene && selectionOf(scene)), onProgress: this.showProgress};
    const ended = new AbortController();
    const abandon = (): void => {
      if (ended.signal.aborted) return;
      stopQueries(this.report);
      this.onRestart();
    };
    signal.addEventListener("abort", () => setTimeout(abandon, GRACE_MS), ended);
    try {
      return {result: await query(this.report, sql, params, {text}), note: notes.join("; ")};
    } finally {
      ended.abort();
    }
  }

  private textNotes(scene: Scene | undefined, passedOn: boolean): string[] {
    const audit = this.report.manifest.traces === "audit";
    if (audit && passedOn) {
      throw new Refusal(
        "This site holds only a few of the study’s traces, so a number from their text would be wrong.",
        "Its author can publish them all, with --traces all."
      );
    }
    const notes = audit ? ["traces holds only those of the audit queue, and any that are pinned"] : [];
    if (!scene) return notes;
    const filtered = isFiltered(scene.comparison) ? ", as filtered" : "";
    const runs = list(runsOf(scene).map(({run}) => run));
    return [`traces holds only ${runs} on ${scene.summary.name}${filtered}`, ...notes];
  }

  private showProgress = ({characters, bytes, done}: TextProgress): void => {
    const megabytes = (size: number): string => `${decimal(size / 1e6, size < 1e5 ? 3 : 1)} MB`;
    const words = `Loading ${megabytes(characters)} of text, a download of ${megabytes(bytes)}`;
    this.onChange(this.open, done < 1 ? `${words}: ${Math.floor(done * 100)}%` : "");
  };
}

function selectionOf(scene: Scene): TextSelection {
  const {report, summary, comparison} = scene;
  return {
    key: JSON.stringify(comparisonParams(report.manifest, comparison)),
    only: {report, scope: {benchmark: summary.name, runs: runsOf(scene).map(({run}) => run)}}
  };
}
