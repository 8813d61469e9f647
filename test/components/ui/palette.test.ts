import {readFileSync} from "node:fs";
import {expect, test} from "vitest";

// Normal vision, then Machado, Oliveira and Fernandes's (2009) protanopia, deuteranopia and tritanopia.
const VISIONS = [
  [1, 0, 0, 0, 1, 0, 0, 0, 1],
  [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039]
];
// Björn Ottosson's Oklab, in which a distance of 0.02 can just be seen.
const TO_LMS = [0.41222, 0.53633, 0.05145, 0.2119, 0.6807, 0.1074, 0.0883, 0.28172, 0.62998];
const TO_LAB = [0.21045, 0.79362, -0.00407, 1.978, -2.42859, 0.45059, 0.0259, 0.78277, -0.80868];

const times = (m, [x, y, z]) => [0, 3, 6].map((i) => m[i] * x + m[i + 1] * y + m[i + 2] * z);
const linear = (hex) => hex.match(/\w\w/g).map((byte) => ((parseInt(byte, 16) / 255 + 0.055) / 1.055) ** 2.4);
const seen = (vision, hex) =>
  times(
    TO_LAB,
    times(
      TO_LMS,
      times(vision, linear(hex)).map((c) => Math.min(1, Math.max(0, c)))
    ).map(Math.cbrt)
  );
const luminance = (hex) => linear(hex).reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);

const [light, dark] = readFileSync("src/styles/kit/theme.css", "utf8").split("@media");

test.each(Object.entries({light, dark}))("the runs' colours are legible and distinct in the %s", (_, css) => {
  const runs = Array.from(css.matchAll(/--run-\d: (#\w+)/g), ([, hex]) => hex);
  const panel = luminance(/--panel: (#\w+)/.exec(css)[1]);
  expect(runs).toHaveLength(8);
  runs.forEach((a, i) => {
    expect(Math.max(luminance(a) / panel, panel / luminance(a)), a).toBeGreaterThan(4.5);
    for (const b of runs.slice(0, i)) {
      const distances = VISIONS.map((vision) =>
        Math.hypot(...seen(vision, a).map((c, axis) => c - seen(vision, b)[axis]))
      );
      expect(Math.min(...distances), `${a} and ${b}`).toBeGreaterThan(i === 1 ? 0.2 : 0.05);
    }
  });
});
