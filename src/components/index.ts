// The kit, which every notebook has with no import. docs/kit.md describes it. Notebooks depend on each name here: add,
// but never change.
export * from "./kit/behaviours.js";
export {comparisonInput} from "./kit/comparison.js";
export {pinnedProblem, pinnedTrace, samplesFigure} from "./kit/evidence.js";
export * from "./kit/figures.js";
export * from "./kit/review.js";
export * from "./kit/routes.js";
export {figure, resultTable, runColour} from "./kit/own.js";
export {count, percent, points} from "./ui/format.js";
export {coverAt} from "../lib/stats/cover.js";
export {compare, majAtK} from "../lib/stats/public.js";
export {passAtK} from "../lib/stats/pass.js";
export {signTest} from "../lib/stats/sign-test.js";
