import {expect, it} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, downloaded, settled, useBrowser} from "../support/browser.js";
import {estimateStudy, ORDER} from "../support/estimate-study.js";
import {press, says, signIn, text} from "../support/review-page.js";

const {open} = useBrowser();

it("ends a share of the queue in a number that corrects the judge's, on the page, in the report and in a notebook", async () => {
  const page = await open(await siteData(await estimateStudy()), "review.html?part=1-2");
  expect(await text(page, ".review-progress")).toBe("2 of 6 solved problems read");
  expect(await text(page, ".cot-finding")).toMatch(/model-labelled, on all 12 problems.*elder 100.0%/);

  await signIn(page, "Ada");
  for (let i = 0; i < 6; i++) {
    expect(`${page.url()} ${await page.innerHTML(".bench-facts")}`).not.toMatch(/elder|pupil|\(model\)/);
    expect(await text(page, ".bench-problem")).toContain(`What is ${ORDER[i - (i % 2)]}?`);
    await press(page, (await text(page, ".steps")).includes("Lucky") ? "2" : "1");
  }
  // The judge's 100%, less the 2 in 10 that people found to be luck.
  await says(page, ".cot-finding", "corrected by people’s labels of a random 10 of the 12 problems");
  expect(await text(page, ".cot-finding tbody")).toMatch(/elder 80.0% .* pupil 100.0% .* \+20.0/);
  expect(await text(page, ".cot-finding")).toContain("About 4 more labels would finish the queue");
  const {text: csv} = await downloaded(page, page.locator(".review-estimate").getByLabel("Download as CSV").first());
  expect(Number(/^elder,4,1,([\d.]+),.*,10,people and model,/m.exec(csv)[1])).toBeCloseTo(0.8, 9);
  await page.reload();
  await says(page, ".review-progress", "5 of 6");
  await says(page, ".bench-problem", `What is ${ORDER[10]}?`);
  await settled(page);
  expect(await axeViolations(page)).toEqual([]);

  await page.locator(".live-results").getByText("Open in a notebook").click();
  await says(page, ".figure-title", "CoT-pass@4 is about 80.0% for elder and 100.0% for pupil");
  await page.getByRole("button", {name: "Add JavaScript", exact: true}).click();
  const calls = ["cotFinding", "cotDifferenceFigure", "cotBoundsFigure", "auditFigure", "slipsFigure"];
  await page.keyboard.insertText(
    `html\`<div>\${await Promise.all([${calls.map((name) => `${name}(comparison)`)}, labelGroupsFigure(comparison, "style")])}</div>\``
  );
  await page.keyboard.press("Control+Enter");
  for (const words of ["However the rest is labelled", "10 of 12 for elder", "labelled correct samples, by style"])
    await page.getByText(words).waitFor();
  await page.locator(".slip-shares").scrollIntoViewIfNeeded();
  await page.getByText("A slip is found in 100.0% of the wrong traces of elder").waitFor();

  await page.goto(new URL("index.html", page.url()).href);
  await settled(page);
  await page.getByText("CoT-pass@4 is about 80.0% for elder").waitFor();
});
