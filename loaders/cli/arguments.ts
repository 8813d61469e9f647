// Parsers for the values of flags.
import {InvalidArgumentError} from "commander";
import {suggest} from "../suggest.js";

export function oneOf<T extends string>(choices: readonly T[]): (value: string) => T {
  return (value) => {
    if (!choices.includes(value as T)) throw new InvalidArgumentError(suggest(value, [...choices]));
    return value as T;
  };
}

export function wholeNumber(most = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
    if (Number(value) > most) throw new InvalidArgumentError(`Give a number up to ${most}.`);
    return Number(value);
  };
}

export function name(value: string): string {
  if (value.trim() === "" || /\p{Cc}/u.test(value)) throw new InvalidArgumentError("Give a name, on one line.");
  return value;
}

export function ks(value: string): number[] {
  if (!/^[1-9]\d*(,[1-9]\d*)*$/.test(value)) throw new InvalidArgumentError("Give whole numbers, such as 1,16,256.");
  return value.split(",").map(Number);
}
