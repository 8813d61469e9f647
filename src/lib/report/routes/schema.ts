/** It holds null for as long as a server is still finding the routes. */
export function routesFile({folder}: {folder: string}): string {
  return `${folder}/routes.json`;
}

export type RouteTable = {problem: string; runs: RunRoutes[]}[];

/** One run's samples of one problem that have text, in order. The first three lists line up. */
export interface RunRoutes {
  run: string;
  sample: number[];
  route: number[];
  /** 1 or 0. Under a comparison, −1 is a sample that its filters leave out. */
  correct: number[];
  /** The numbers of the samples that have no landmarks. */
  bare: number[];
}

/** The `routes` of a comparison in `passk stats --json`. docs/routes.md describes each key. */
export interface RouteStats {
  unseen: number;
  baseline: number;
  lower: number | null;
  upper: number | null;
  problems: number;
  distinct: {n: number; parent: number; run: number};
  withoutLandmarks: number;
}
