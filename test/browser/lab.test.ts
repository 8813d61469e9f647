import {expect, it} from "vitest";
import {outcomeOf, runExperiment, STANDARD} from "../../src/components/pages/lab/model/experiment.js";
import {STEPS} from "../../src/components/pages/lab/model/train.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";

const {open} = useBrowser();

const scores = (page) => page.locator("[data-score]").allTextContents();
const titles = (page) => page.locator(".figure-title").allTextContents();
const query = (page) => Object.fromEntries(new URL(page.url()).searchParams);

/** The four tiles as the same training gives them outside the browser. */
function expected(changes, which = "end") {
  const {pass1, pass256, entropy, gap} = outcomeOf(runExperiment({...STANDARD, ...changes}, STEPS))[which];
  return [100 * pass1, 100 * pass256, entropy, 100 * gap].map((value) => expect.closeTo(value, 0.9));
}
const numbers = async (page) => (await scores(page)).map((text) => parseFloat(text.replace(">", "")));

it("trains in a worker with no study, and says what happened", async () => {
  const page = await open(undefined, "lab.html");
  expect(page.workers()).toHaveLength(1);
  expect(await numbers(page)).toEqual(expected());
  await page.getByText(/with \d of 8 seeds/).waitFor();
  expect(await titles(page)).toEqual([
    expect.stringMatching(/problem \d+ is sharpened and \d+ is lost/),
    expect.stringMatching(/^GRPO leads at first, and Base overtakes it at k = \d+$/),
    expect.stringMatching(/^Of 60 problems: \d+ sharpened/),
    expect.stringMatching(/^6 of 6 RL methods lower pass@256/),
    expect.stringMatching(/^GRPO lowers pass@256/)
  ]);
  expect(await page.locator("figure .tag").allTextContents()).toEqual(Array(5).fill("Simulation"));
  const {text} = await downloaded(page, page.getByRole("button", {name: "Download as CSV"}).first());
  expect(text).toMatch(/^problem,path,right,base,now\n\d+,,false,1,1\n\d+,A,/);
  expect(await axeViolations(page)).toEqual([]);
});

it("passes every setting to the training, and keeps it in the address", async () => {
  const page = await open(undefined, "lab.html", {viewport: PHONE, colorScheme: "dark"});
  await page.getByLabel("Method", {exact: true}).selectOption("ppo");
  await page.getByLabel("Rollouts per problem").press("ArrowLeft");
  await page.getByLabel("KL penalty").fill("4");
  await page.getByLabel("Training temperature").press("ArrowRight");
  await page.getByLabel("Test temperature").press("ArrowLeft");
  await page.getByLabel("Seed", {exact: true}).selectOption("3");
  await page.getByLabel("Problems share weights").uncheck();
  await settled(page);
  const changes = {
    method: "ppo",
    rollouts: 4,
    kl: 0.1,
    temperature: 1.2,
    testTemperature: 0.8,
    seed: 3,
    sharing: false
  };
  expect(query(page)).toEqual(Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, `${value}`])));
  expect(await numbers(page)).toEqual(expected(changes));

  await page.getByLabel("Method", {exact: true}).selectOption("distil");
  await settled(page);
  expect(await page.getByLabel("KL penalty").isDisabled()).toBe(true);
  expect((await titles(page))[1]).toMatch(/^Distillation leads/);
  expect(await overflow(page)).toBeLessThanOrEqual(0);
  expect(await axeViolations(page)).toEqual([]);
});

it("plays, pauses, scrubs and picks a problem without moving the charts", async () => {
  const page = await open(undefined, "lab.html?step=0&problem=5", {reducedMotion: "no-preference"});
  const tops = () =>
    page.locator(".lab-results .figure-body").evaluateAll((all) => all.map(({offsetTop}) => offsetTop));
  const before = await tops();
  expect(await numbers(page)).toEqual(expected({}, "base"));
  await page.getByRole("button", {name: "Play"}).click();
  await page.getByText(/^At step \d+, .* and 5 is/).waitFor();
  await expect.poll(() => Number(query(page).step), {timeout: 60_000}).toBeGreaterThan(0);
  await page.getByRole("button", {name: /Pause|Replay/}).click();
  await page.getByLabel("Training step").press("End");
  await settled(page);
  expect(query(page).step).toBe(`${STEPS}`);
  expect(await tops()).toEqual(before);

  await page.getByLabel("Second tree").selectOption("9");
  await settled(page);
  expect((await titles(page))[0]).toContain("and 9 is");
  await page.getByRole("group", {name: /^Each problem’s chance/}).click({position: {x: 600, y: 100}});
  await settled(page);
  expect(query(page).problem).not.toBe("9");
  expect((await titles(page))[0]).toContain(`and ${query(page).problem} is`);

  await page.getByRole("link", {name: "Switch the sharing off"}).click();
  await page.getByRole("button", {name: "Pause"}).waitFor();
  expect(await page.getByLabel("Problems share weights").isChecked()).toBe(false);
});
