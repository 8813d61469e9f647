import {expect, test} from "vitest";
import {answerEntropy, answerEntropyAt} from "../../../src/lib/stats/entropy.js";
import {hypergeometric} from "../../../src/lib/stats/hypergeometric.js";

test("the chances of a draw are those on paper, and do not overflow", () => {
  expect(hypergeometric(5, 4, 2)).toEqual([0, 0.4, 0.6].map((chance) => expect.closeTo(chance, 12)));
  expect(hypergeometric(0, 0, 0)).toEqual([1]);
  expect(hypergeometric(20000, 5000, 10000).reduce((mean, chance, x) => mean + chance * x, 0)).toBeCloseTo(2500, 6);
});

test.each([1, 3, 5, 9])("the entropy of %i of 9 samples is the mean over every such subset", (m) => {
  const answers = [..."cccaabd--"];
  const subsets = Array.from({length: 2 ** 9}, (_, bits) => answers.filter((_, i) => (bits >> i) & 1));
  const entropies = subsets
    .filter(({length}) => length === m)
    .map((subset) => {
      const [c, ...wrong] = [..."cabd"].map((answer) => subset.filter((each) => each === answer).length);
      return answerEntropy({c, wrong});
    });
  const mean = entropies.reduce((a, b) => a + b) / entropies.length;
  expect(answerEntropyAt({n: 9, c: 3, wrong: [2, 1, 1]}, m)).toBeCloseTo(mean, 10);
});
