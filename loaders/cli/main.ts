#!/usr/bin/env node
import {getHeapStatistics, setFlagsFromString} from "node:v8";
import {COMPILED_ADD} from "../package.js";
import {loadCompiled} from "./compiled.js";

const isAdd = process.argv[2] === "add";
const compiled = isAdd && COMPILED_ADD && loadCompiled(COMPILED_ADD);

// V8 would let the heap grow to four times what is alive. `add` runs much code for a short time: it can spare the time
// for more collecting only once its heap is large, and V8's compiler would spend more than it saves on all but the
// hottest code.
const limitHeap = (): void => setFlagsFromString("--heap-growing-percent=50");
if (isAdd) {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=120");
  setFlagsFromString("--semi-space-growth-factor=16");
  // Later versions do not know this flag, and would say so.
  if (process.version.startsWith("v20.")) setFlagsFromString("--interrupt-budget=400000");
  setInterval(() => getHeapStatistics().used_heap_size > 200 * 2 ** 20 && limitHeap(), 100).unref();
} else limitHeap();

if (compiled) compiled.start();
else await import("./all-commands.js");
