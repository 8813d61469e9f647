import type {Decision} from "../numbers/identity.js";

function every<T>(items: readonly T[], test: (item: T, i: number) => Decision): Decision {
  let result: Decision = true;
  for (const [i, item] of items.entries()) {
    const decision = test(item, i);
    if (decision === false) return false;
    if (decision === null) result = null;
  }
  return result;
}

export const inOrder = <T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => Decision): Decision =>
  a.length === b.length && every(a, (item, i) => same(item, b[i]));

export function inAnyOrder<T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => Decision): Decision {
  const left = [...b];
  const find = (item: T): Decision => {
    let result: Decision = false;
    for (const [i, other] of left.entries()) {
      const decision = same(item, other);
      if (decision) return left.splice(i, 1).length > 0;
      if (decision === null) result = null;
    }
    return result;
  };
  return a.length === b.length && every(a, find);
}
