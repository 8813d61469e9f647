import type {RunInfo} from "./study.js";

type Declared = Pick<RunInfo, "name"> & Partial<RunInfo>;

/** Fills in the defaults: a run named `base` is a base run, and the only base run is the parent of the others. */
export function withParents(declared: Declared[]): RunInfo[] {
  const anyBase = declared.some(({role}) => role === "base");
  const runs = declared.map(({name, role, parent = null, step = null, algorithm = null, trainingSeed = null}) => ({
    name,
    role: role ?? (name === "base" && !anyBase && !parent ? ("base" as const) : null),
    parent,
    step,
    algorithm,
    trainingSeed
  }));
  const bases = runs.filter(({role}) => role === "base");
  const adopts = (name: string): boolean => bases.length === 1 && name !== bases[0].name && name !== bases[0].parent;
  return runs.map((run) => ({...run, parent: run.parent ?? (adopts(run.name) ? bases[0].name : null)}));
}

/** A file of several training steps gives one run for each. */
export function runAtStep(run: string, step: number): string {
  return `${run}-step${step}`;
}
