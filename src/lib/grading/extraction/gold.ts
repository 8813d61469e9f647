import {findBoxes} from "./boxes.js";
import {lastList} from "./lists.js";

/** The gold of a worked solution: what follows a closing `####`, or else its last box and those listed with it. */
export function goldFromSolution(solution: string): string | null {
  const marker = solution.lastIndexOf("####");
  const marked = marker < 0 ? "" : solution.slice(marker + 4).trim();
  if (marked && !marked.includes("\n") && !marked.includes("\\boxed")) return marked;
  const boxes = findBoxes(solution).filter((box) => box.closed && box.text);
  return boxes.length ? lastList(solution, boxes).text : null;
}
