import {expect, test} from "vitest";
import {useBrowser} from "../support/browser.js";

const {open, faults} = useBrowser();

test.each(["index", "boundary", "traces"])("%s says once that its study cannot be loaded", async (name) => {
  const page = await open(null, `${name}.html`);
  const said = await page.getByText("Could not load manifest.json").filter({visible: true}).allTextContents();
  expect(said).toEqual(["Could not load manifest.json: the server answered 404."]);
  await page.close();
  expect(faults.splice(0).filter((fault) => !/manifest\.json/.test(fault))).toEqual([]);
});
