import Decimal from "decimal.js";
import {expect, test} from "vitest";
import {arctan, cos, exp, ln, Real, sin} from "../../../src/lib/grading/numbers/series.js";
import {seededRandom} from "../../../src/lib/random.js";

const Finer = Decimal.clone({precision: 80});

test.each(Object.entries({exp, ln, sin, cos, atan: arctan}))("%s agrees with decimal.js to 62 digits", (name, ours) => {
  const random = seededRandom(3);
  for (let order = -8; order <= 8; order++) {
    for (const sign of name === "ln" ? [1] : [1, -1]) {
      const x = new Real(sign * (1 + 9 * random())).times(`1e${order}`).div(3);
      const expected = new Finer(x)[name]();
      expect(expected.minus(ours(x)).div(expected).abs().toNumber(), `${name} ${x}`).toBeLessThan(1e-62);
    }
  }
});
