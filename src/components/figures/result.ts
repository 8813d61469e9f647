import {html} from "htl";
import {empty} from "../ui/states.js";

/** What a study has to say on one point: a view, or what it would need in order to speak. */
export type StudyResult = Node | {needs: string};

export const A_PAIR = {needs: "a run and its parent on the same problems"};

export async function orNeeds(coming: StudyResult | Promise<StudyResult>): Promise<HTMLElement> {
  const result = await coming;
  return "needs" in result
    ? empty("The study cannot give this figure.", `It would need ${result.needs}.`)
    : html`<div>${result}</div>`;
}
