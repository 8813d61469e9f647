// `passk add` as a program of its own, which the build compiles ahead.
import {register} from "./commands/add.js";
import {run} from "./program.js";

void run([register]);
