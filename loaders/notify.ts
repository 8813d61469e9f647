import {relative} from "node:path";

/** Tells the person at the terminal something that is not a result. */
export type Notify = (message: string) => void;

/** Text from a dump must not be able to steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export const toStderr: Notify = (message) => void process.stderr.write(`${printable(message)}\n`);

/** From the working folder, unless it lies outside. */
export function shownPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short || ".";
}
