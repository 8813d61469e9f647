import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {sum} from "../../../src/lib/stats/count.js";
import {majAt, majCurve} from "../../../src/lib/stats/majority.js";
import {passAllCurve} from "../../../src/lib/stats/pass-all.js";
import {passAtK, passCurve} from "../../../src/lib/stats/pass.js";

const {answers, large} = JSON.parse(readFileSync(new URL("../../vectors/metrics.json", import.meta.url), "utf8"));
const close = (values) => values.map((value) => expect.closeTo(value, 12));

test.each(answers)("$correct correct, wrong groups $wrong, $blank blank", ({correct: c, wrong, blank, k, ...exact}) => {
  const n = c + sum(wrong) + blank;
  expect(passCurve(n, c, k)).toEqual(close(exact.pass));
  expect(k.map((at) => passAtK(n, c, at))).toEqual(close(exact.pass));
  expect(passAllCurve(n, c, k)).toEqual(close(exact.all));
  expect(majAt(majCurve({n, c, wrong}), n, k)).toEqual(close(exact.maj));
});

test.each(large)("pass@$k with $c of $n", ({n, c, k, pass}) => {
  expect(passAtK(n, c, k)).toBeCloseTo(pass, 12);
  expect(passCurve(n, c, [k])[0]).toBeCloseTo(pass, 12);
});
