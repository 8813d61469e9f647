import fc from "fast-check";
import {describe, expect, it} from "vitest";
import {tokenLengths} from "../../../src/lib/measures/align.js";
import {matchTemperature, tokenEntropy} from "../../../src/lib/measures/entropy.js";
import {guessed} from "../../../src/lib/measures/guess.js";
import {chanceLower, perplexity} from "../../../src/lib/measures/perplexity.js";
import {surpriseSpans} from "../../../src/lib/measures/surprise.js";
import {decode, encode} from "../../support/fake-model.js";

describe("perplexity", () => {
  it("is the geometric mean of 1/p", () => {
    expect(perplexity([1 / 2, 1 / 8].map(Math.log))).toBeCloseTo(4, 12);
  });

  it("is unknown with no tokens, or with an impossible one", () => {
    expect([perplexity([]), perplexity([-1, null])]).toEqual([null, null]);
  });

  it("is compared within each problem, so that an easy problem cannot stand in for a model", () => {
    const scores = (table) =>
      Object.entries(table).flatMap(([problem, values]) => values.map((perplexity) => ({problem, perplexity})));
    // a: 1 beats both and 2 ties with one and beats the other, so 3.5 of 4. b: 0 of 1.
    expect(chanceLower(scores({a: [1, 2, null], b: [9], c: [1]}), scores({a: [2, 3], b: [8]}))).toEqual({
      chance: (3.5 / 4 + 0) / 2,
      problems: 2
    });
    expect(chanceLower(scores({a: [1]}), scores({b: [1]}))).toBeNull();
  });
});

describe("aligning tokens", () => {
  it.each([
    ["a ≤ b", ["a", " \ufffd", "\ufffd", " b"], [1, 0, 2, 2]],
    ["a ≤ b", ["a", "", " ≤", " b"], [1, 0, 2, 2]],
    ["😀!", ["\ufffd", "\ufffd", "!"], [0, 2, 1]],
    ["It is", ["It", "is"], [2, 3]],
    ["It is\n", ["It", "Ġis", "Ċ"], [2, 3, 1]],
    ["It is", ["It", " was"], null],
    ["It is so", ["It", " so"], null],
    ["It is", ["It"], null],
    ["It", ["It", "<|im_end|>"], null]
  ])("%j from %j", (text, tokens, lengths) => {
    expect(tokenLengths(text, tokens)).toEqual(lengths);
  });

  it("covers any text, and puts each whole token on itself", () => {
    const texts = fc.string({unit: fc.constantFrom("a", "b", " ", "\n", "é", "≤", "😀", "7")});
    const covers = (text) => {
      const tokens = encode(text).map((id) => decode([id]));
      let at = 0;
      tokenLengths(text, tokens).forEach((length, i) => {
        const covered = text.slice(at, (at += length));
        if (tokens[i] !== "\ufffd") expect(covered).toBe(tokens[i]);
      });
      expect(at).toBe(text.length);
    };
    fc.assert(fc.property(texts, covers), {seed: 1});
  });

  it("adds up the surprise of tokens that share a character", () => {
    expect(surpriseSpans({start: 7, lengths: [1, 0, 2, 1], surprise: [0.5, 1, 2, null]})).toEqual([
      {start: 7, end: 8, surprise: 0.5},
      {start: 8, end: 10, surprise: 3},
      {start: 10, end: 11, surprise: Infinity}
    ]);
  });
});

describe("token entropy", () => {
  it("applies the temperature and renormalises", () => {
    expect(tokenEntropy([0.1, 0.1, 0.1, 0.1].map(Math.log), 0.6)).toBeCloseTo(Math.log(4), 12);
    // At temperature 1/2, odds of 2 to 1 become 4 to 1.
    expect(tokenEntropy([2 / 3, 1 / 3].map(Math.log), 0.5)).toBeCloseTo(-0.8 * Math.log(0.8) - 0.2 * Math.log(0.2), 12);
    expect([tokenEntropy([0, -9999], 1), tokenEntropy([-1, -2], 0)]).toEqual([0, 0]);
  });

  it("matches the closest temperature, and says if the sweep fell short", () => {
    const point = (temperature, entropy) => ({
      temperature,
      problems: ["other", "p"],
      entropy: [99 * temperature, entropy]
    });
    const sweep = [point(0.6, 0.1), point(1, 0.3), point(1.2, 0.9)];
    expect(matchTemperature(sweep, point(0.6, 0.5), ["p"])).toEqual({
      temperature: 1,
      crossing: expect.closeTo(1 + 0.2 / 3, 12)
    });
    expect(matchTemperature(sweep, point(0.6, 2), ["p"])).toEqual({temperature: 1.2, crossing: null});
    expect(matchTemperature(sweep.slice(0, 1), point(0.6, 2), ["p"])).toBeNull();
  });
});

it("calls a problem guessable above 0 and below the limit, once there are answers enough to tell", () => {
  expect(guessed({n: 100, c: [0, 1, 4, 5], below: 0.05})).toEqual(["never", "rarely", "rarely", "often"]);
  expect(guessed({n: 20, c: [0, 1], below: 0.05})).toBeNull();
});
