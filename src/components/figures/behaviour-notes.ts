import type {Scene} from "../comparison/scene.js";

export function intervalsNote({summary: {cluster}}: Scene): string {
  return `Lines are 95% intervals over ${cluster ? `groups of problems, by ${cluster.column}` : "problems"}.`;
}
