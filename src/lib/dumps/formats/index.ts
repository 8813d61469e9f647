import type {Format} from "../layout.js";
import {answerPairs} from "./answer-pairs.js";
import {areal} from "./areal.js";
import {batch} from "./batch.js";
import {evalchemy} from "./evalchemy.js";
import {evalPlus} from "./evalplus.js";
import {evalScope} from "./evalscope.js";
import {humanEval} from "./human-eval.js";
import {inspect} from "./inspect.js";
import {lighteval} from "./lighteval.js";
import {liveCodeBench} from "./livecodebench.js";
import {lmEval} from "./lm-eval.js";
import {mathEval} from "./math-eval.js";
import {mathVista} from "./mathvista.js";
import {nemoSkills} from "./nemo-skills.js";
import {passkExport} from "./passk.js";
import {skyRl} from "./skyrl.js";
import {table} from "./table.js";
import {verifiers} from "./verifiers.js";
import {verlGeneration, verlRollouts} from "./verl.js";

/** The first that recognises a file reads it. */
export const FORMATS: Format[] = [
  passkExport,
  inspect,
  mathEval,
  lmEval,
  lighteval,
  verlGeneration,
  verlRollouts,
  skyRl,
  areal,
  verifiers,
  evalScope,
  evalchemy,
  nemoSkills,
  evalPlus,
  humanEval,
  liveCodeBench,
  batch,
  mathVista,
  answerPairs,
  table
];
