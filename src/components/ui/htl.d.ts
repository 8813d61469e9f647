declare module "htl" {
  interface Tag<Default> {
    <T extends Node = Default & Node>(strings: TemplateStringsArray, ...values: unknown[]): T;
    fragment(strings: TemplateStringsArray, ...values: unknown[]): DocumentFragment;
  }
  export const html: Tag<HTMLElement>;
  export const svg: Tag<SVGElement>;
}
