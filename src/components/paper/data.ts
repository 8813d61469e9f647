import {FileAttachment} from "observablehq:stdlib";
import type {Paper} from "../../lib/paper/types.js";

let paper: Promise<Paper> | undefined;

/** The paper's numbers, which are part of the pages and the same for every study. */
export function loadPaper(): Promise<Paper> {
  return (paper ??= FileAttachment("../../data/paper.json").json<Paper>());
}
