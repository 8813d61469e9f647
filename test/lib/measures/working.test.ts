import {expect, it} from "vitest";
import {showsWorking} from "../../../src/lib/measures/working.js";

const rows = (table: TemplateStringsArray) =>
  table.raw[0]
    .trim()
    .split("\n")
    .map((row) => row.split("|").map((cell) => cell.trim()));

it.each(rows`
  35+7 | 42
  50 - 8 | 42
  6 \times 7 | 42
  6\cdot(3+4) | 42
  2(21) | 42
  (6)(7) | 42
  6 x 7 | 42
  84/2 | 42
  84 \div 2 | 42
  \frac{84}{2} | 42
  \dfrac{80+4}{2} | 42
  \frac{10.5}{0.25} | 42
  35+7=42 | 42
  \$35 + \$7 | 42
  35 \text{ cows} + 7 \text{ cows} | 42
  30^\circ + 12^\circ | 42
  7^2 | 49
  2^{10} | 1024
  4! | 24
  \binom{9}{2} | 36
  \sqrt{144} | 12
  \frac12+\frac13 | \frac{5}{6}
  \frac{6}{8} | \frac{3}{4}
  (2+3)\pi | 5\pi
  (1+2, 4) | (3, 4)
  2^{99}+2^{99} | 2^{100}
`)("%s is working, where the gold is %s", (answer, gold) => {
  expect(showsWorking(answer, [gold])).toBe(true);
});

it.each(rows`
  42 | 42
  -42.0 | -42
  x = 42 | 42
  \$1,042 | 1042
  1{,}042 | 1042
  42 \text{ cm}^2 | 42
  42^\circ | 42
  \frac{1}{2} | 0.5
  -3/4 | -0.75
  2\frac{1}{2} | 2.5
  3 \times 10^{8} | 300000000
  2\sqrt{2} | \sqrt{8}
  \sqrt{2}+1 | 1+\sqrt2
  1+2\sqrt{3} | 2\sqrt3+1
  \frac{\sqrt{2}}{2} | \frac{1}{\sqrt2}
  \frac{3\pi}{4} | 0.75\pi
  x^2+1 | 1+x^2
  x^{2}+1 | 1+x^2
  (x+1)^2 | x^2+2x+1
  \frac{\sqrt5+1}{2} | \frac{1+\sqrt5}{2}
  \sqrt{\frac{1}{2}} | \frac{\sqrt2}{2}
  3+4i | 4i+3
  (3, -4) | (3,-4)
  2^{100}-1 | 2^{100} - 1
`)("%s is a guess, where the gold is %s", (answer, gold) => {
  expect(showsWorking(answer, [gold])).toBe(false);
});

it("takes no option of a multiple-choice problem for working", () => {
  expect(showsWorking("2^5", ["B", "30", "2^5"])).toBe(false);
});
