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

/** The address lags behind when it has changed many times, so this reads the trace itself. */
export async function traceOf(page) {
  return text(page, ".steps");
}

/** Waits until the bench takes an answer. The pause after an answer is an animation, which this cuts short. */
export function ready(page) {
  return page.waitForFunction(() => {
    for (const pause of document.querySelector(".answer-bar")?.getAnimations({subtree: true}) ?? []) pause.finish();
    return !document.querySelector(":is(.bench, .bench-trace, .answer-bar)[aria-busy=true]");
  });
}

/** Waits for the bench after each key, and not for the results. */
export async function work(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await ready(page);
  }
}

export async function press(page, ...keys) {
  await work(page, ...keys);
  await settled(page);
}

/** `same` answers whether this is a correction of the name before, where that name has labels. */
export async function signIn(page, name, kind = "person", same = undefined) {
  await page.locator("button.reviewer").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel(`A ${kind}`).check();
  await page.keyboard.press("Enter");
  if (same !== undefined) await page.getByRole("button", {name: same ? "Yes, correct" : "No, someone else"}).click();
  await says(page, "button.reviewer", `Reviewing as ${name}`);
  await ready(page);
  await page.locator(".bench-main").scrollIntoViewIfNeeded();
}

/** Goes to an address with a clock that the test can put forward, so that it need not wait for a poll or a retry. */
export async function goWithClock(page, url) {
  await page.clock.install();
  // Putting the clock forward must not time out a request that is on its way.
  await page.addInitScript(() => (AbortSignal.timeout = () => new AbortController().signal));
  await page.goto(url);
  await settled(page);
  return page;
}

/** Like `says`, while the page's timers fire one after another. */
export function comesToSay(page, selector, words) {
  const later = () => page.clock.fastForward(3000).then(() => text(page, selector));
  return expect.poll(later, {timeout: 60_000, interval: 100}).toContain(words);
}

export async function exportText(page) {
  return (await downloaded(page, page.getByText("Export labels"))).text;
}

export async function exported(page) {
  return currentLabels(parseLabels(await exportText(page), "export").events);
}
