import type {Format} from "../layout.js";
import {mathEval} from "./math-eval.js";
import {table} from "./table.js";

/** The first that recognises a file reads it. */
export const FORMATS: Format[] = [mathEval, table];
