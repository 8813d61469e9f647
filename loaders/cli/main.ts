#!/usr/bin/env node
import {getHeapStatistics, setFlagsFromString} from "node:v8";
import {Command} from "commander";
import {VERSION} from "../package.js";
import {register as add} from "./commands/add.js";
import {register as build} from "./commands/build.js";
import {register as exportTable} from "./commands/export.js";
import {register as figure} from "./commands/figure.js";
import {register as grade} from "./commands/grade.js";
import {register as judge} from "./commands/judge.js";
import {register as recover} from "./commands/recover.js";
import {register as remove} from "./commands/remove.js";
import {register as repair} from "./commands/repair.js";
import {register as sample} from "./commands/sample.js";
import {register as serve} from "./commands/serve.js";
import {register as sql} from "./commands/sql.js";
import {register as stats} from "./commands/stats.js";
import {reportFailure} from "./failure.js";

// V8 would let the heap grow to four times what is alive. `add` runs much code for a short time: it can spare the time
// for more collecting only once its heap is large, and V8's compiler would spend more than it saves on all but the
// hottest code.
const limitHeap = (): void => setFlagsFromString("--heap-growing-percent=50");
if (process.argv[2] === "add") {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=120");
  setFlagsFromString("--semi-space-growth-factor=16");
  // Later versions do not know this flag, and would say so.
  if (process.version.startsWith("v20.")) setFlagsFromString("--interrupt-budget=400000");
  setInterval(() => getHeapStatistics().used_heap_size > 200 * 2 ** 20 && limitHeap(), 100).unref();
} else limitHeap();

const program = new Command("passk")
  .description("Did training teach a model to solve new problems, or only to find known solutions sooner?")
  .version(VERSION)
  .addHelpText(
    "after",
    `
Example:
  passk add study outputs/base --run base --role base
  passk add study outputs/grpo --run grpo --role rl
  passk serve study`
  );
for (const register of [
  add,
  remove,
  repair,
  recover,
  sample,
  stats,
  sql,
  grade,
  serve,
  build,
  exportTable,
  figure,
  judge
])
  register(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  error.code === "EPIPE" ? process.exit() : reportFailure(error)
);

await program.parseAsync().catch(reportFailure);
