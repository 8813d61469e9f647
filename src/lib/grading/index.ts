export {extractAnswer} from "./extraction/extract.js";
export {goldFromSolution} from "./extraction/gold.js";
export {graderFor} from "./grader.js";
export {gradeResponse} from "./response.js";
export type * from "./types.js";

/** Raise it whenever a verdict, an extracted answer or a canonical form can change: studies are then graded again. */
export const GRADER_VERSION = 3;
