// Working the review page in a browser test.
import {expect} from "vitest";
import {currentLabels} from "../../src/lib/labels/log.js";
import {parseLabels} from "../../src/lib/labels/parse.js";
import {downloaded, settled} from "./browser.js";

export async function text(page, selector) {
  return (await page.locator(selector).first().innerText()).replace(/\s+/g, " ").trim();
}

/** Waits for a part of the page to hold these words. */
export function says(page, selector, words) {
  return expect.poll(() => text(page, selector), {timeout: 60_000}).toContain(words);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function signIn(page, name, kind = "person") {
  await page.locator("button.reviewer").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel(`A ${kind}`).check();
  await press(page, "Enter");
}

export async function exportText(page) {
  return (await downloaded(page, page.getByText("Export labels"))).text;
}

export async function exported(page) {
  return currentLabels(parseLabels(await exportText(page), "export").events);
}
