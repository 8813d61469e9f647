import {expect} from "vitest";

export const fence = (info, source) => `\`\`\`${info}\n${source}\n\`\`\`\n\n`;
export const cell = (page, index) => page.locator(".cell").nth(index);

/** For `.toBe` and the like, on the text of an element, as soon as it holds. */
export const textOf = (locator) => expect.poll(() => locator.innerText(), {timeout: 60_000});
export const outputOf = (page, index) => textOf(cell(page, index).locator(".cell-output"));

/** Replaces a cell's source, and runs it. */
export async function write(page, index, source) {
  const edit = cell(page, index).getByLabel("Edit this prose");
  await cell(page, index).locator(".cell-bar").waitFor();
  if (await edit.count()) await edit.click();
  await cell(page, index).locator(".cm-content").fill(source);
  await page.keyboard.press("Shift+Enter");
}

export function linkTo(text) {
  return `notebook.html#${new URLSearchParams({text: JSON.stringify(["linked", text])})}`;
}
