declare module "observablehq:runtime" {
  export interface Observer {
    pending?(): void;
    fulfilled?(value: unknown): void;
    rejected?(error: unknown): void;
  }
  export interface Variable {
    define(name: string | null, inputs: string[], definition: (...values: unknown[]) => unknown): Variable;
    delete(): void;
  }
  export interface Module {
    variable(observer: Observer): Variable;
  }
  export class Runtime {
    constructor(builtins: Record<string, () => unknown>, global: (name: string) => unknown);
    module(): Module;
  }
  /** What a variable is rejected with when one of its inputs is. */
  export class RuntimeError extends Error {
    input?: string;
  }
  export class Inspector {
    constructor(node: Element);
    fulfilled(value: unknown): void;
  }
}

declare module "observablehq:stdlib" {
  export const Generators: {
    input(element: unknown): unknown;
    width(element: Element): unknown;
    dark(): unknown;
    observe(start: (notify: (value: unknown) => void) => void): unknown;
  };
  export const Mutable: unknown;
  export const resize: unknown;
}

declare module "@observablehq/inputs";
declare module "arquero/dist/arquero.min.js";
