export {openDump} from "./dump.js";
export {openProblems} from "./problem-set.js";
