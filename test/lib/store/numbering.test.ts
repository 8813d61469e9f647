import fc from "fast-check";
import {expect, test} from "vitest";
import {Numbers} from "../../../src/lib/store/numbering.js";

test("numbers are taken as from a plain set", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("p", "q"), fc.option(fc.nat(12))), {maxLength: 60, size: "max"});
  const property = fc.property(steps, (taken) => {
    const [numbers, sets] = [new Numbers(), {p: new Set(), q: new Set()}];
    for (const [problem, asked] of taken) {
      let sample = asked ?? 0;
      if (asked === null) {
        while (sets[problem].has(sample)) sample++;
        expect(numbers.takeLowest(problem)).toBe(sample);
      } else expect(numbers.take(problem, sample)).toBe(!sets[problem].has(sample));
      sets[problem].add(sample);
    }
  });
  fc.assert(property, {seed: 1});
});
