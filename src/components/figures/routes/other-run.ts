import type {Scene} from "../../comparison/scene.js";

/** The run to set a trace of this one against: the comparison's parent, or for the parent itself, its run. */
export function otherRun({parent, run}: Scene, own: string): string | null {
  const other = parent && own !== parent.run ? parent : run;
  return other.run === own || other.holds !== "traces" ? null : other.run;
}
