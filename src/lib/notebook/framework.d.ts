declare module "@observablehq/framework/dist/javascript/references.js" {
  export function findReferences(program: import("acorn").Program): import("acorn").Identifier[];
}

declare module "@observablehq/framework/dist/javascript/declarations.js" {
  export function findDeclarations(program: import("acorn").Program, source: string): import("acorn").Identifier[];
}

declare module "@observablehq/framework/dist/javascript/assignments.js" {
  export function checkAssignments(program: import("acorn").Program, references: object[], source: string): void;
}
