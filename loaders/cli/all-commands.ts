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
import {run} from "./program.js";

await run([add, remove, repair, recover, sample, stats, sql, grade, serve, build, exportTable, figure, judge]);
