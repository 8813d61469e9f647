declare module "htl" {
  interface Tag<Default> {
    <T extends Node = Default & Node>(strings: TemplateStringsArray, ...values: unknown[]): T;
    fragment(strings: TemplateStringsArray, ...values: unknown[]): DocumentFragment;
  }
  export const html: Tag<HTMLElement>;
  export const svg: Tag<SVGElement>;
}

declare module "observablehq:stdlib" {
  export interface Attachment {
    json<T>(): Promise<T>;
    stream(): Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;
  }
  export function FileAttachment(path: string): Attachment;
}

// The package's main entry reaches for Node's file system, which Framework cannot bundle.
declare module "arquero/src/table/index.js" {
  export {table} from "arquero";
}
