import {findBoxes} from "./boxes.js";

/** The gold of a worked solution: what follows a closing `####`, or else its last box. Null if it has neither. */
export function goldFromSolution(solution: string): string | null {
  const marker = solution.lastIndexOf("####");
  const marked = marker < 0 ? "" : solution.slice(marker + 4).trim();
  if (marked && !marked.includes("\n") && !marked.includes("\\boxed")) return marked;
  return findBoxes(solution).findLast((box) => box.closed && box.text)?.text ?? null;
}
