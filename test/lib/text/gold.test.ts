import {expect, test} from "vitest";
import {goldWords} from "../../../src/lib/text/gold.js";

test.each(['{"numbers":[3,8,25],"target":49}', '{"target": 49, "nums": [3, 8, 25]}'])("%s is put in words", (gold) => {
  expect(goldWords(gold)).toBe("49 from 3, 8 and 25");
});

test.each(["{1, 2}", '{"target":', '{"target":49}', '{"numbers":[3],"target":49,"base":2}'])("%s stays", (gold) => {
  expect(goldWords(gold)).toBe(gold);
});
