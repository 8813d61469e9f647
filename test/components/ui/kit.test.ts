// @vitest-environment jsdom
import {beforeEach, expect, test} from "vitest";
import {ROLE_COLOURS, runColours} from "../../../src/components/ui/colours.js";
import {choice, choices, slider} from "../../../src/components/ui/controls.js";
import {figure} from "../../../src/components/ui/figure.js";
import {count, percent, points} from "../../../src/components/ui/format.js";
import {problemsLink, traceLink} from "../../../src/components/ui/links.js";
import {slot} from "../../../src/components/ui/states.js";
import {getList, setParams} from "../../../src/components/ui/url.js";

const visit = (address) => history.replaceState(null, "", `/${address.replace(/^[^?#]*/, "")}`);
beforeEach(() => visit(""));

test("numbers never round to none or all, and the unknown is a dash", () => {
  expect([0, 1e-5, 0.1234, 0.99999, 1, null, NaN].map((share) => percent(share))).toEqual([
    "0.0%",
    "<0.1%",
    "12.3%",
    ">99.9%",
    "100.0%",
    "–",
    "–"
  ]);
  expect([points(0.031), points(-0.031), points(-1e-9), count(1280), count(null)]).toEqual([
    "+3.1",
    "−3.1",
    "0.0",
    "1,280",
    "–"
  ]);
});

test("every run has its own colour, and the first of a role has that role's", () => {
  const runs = [
    {name: "a", role: null},
    {name: "b", role: "rl"},
    {name: "c", role: "base"},
    ...Array.from("defghijklmnopqrst", (name) => ({name, role: "rl"}))
  ];
  const colour = runColours(runs);
  expect([colour("b"), colour("c")]).toEqual([ROLE_COLOURS.rl, ROLE_COLOURS.base]);
  expect(new Set(runs.map(({name}) => colour(name))).size).toBe(runs.length);
});

test("of two trainings, the one that pages open on has the role's colour", () => {
  const runs = [40, 400].map((step) => ({name: `s${step}`, role: "rl", algorithm: `to ${step}`, step}));
  expect(runColours(runs)("s400")).toBe(ROLE_COLOURS.rl);
  expect(runColours(runs)("s40")).not.toBe(ROLE_COLOURS.rl);
});

test("50 checkpoints are shades of one colour, which the last has in full, and a pair of them stays apart", () => {
  const steps = Array.from({length: 50}, (_, step) => ({name: `c${step}`, role: "rl", algorithm: "grpo", step}));
  const runs = [{name: "base", role: "base"}, ...steps, {...steps[49], name: "again", trainingSeed: 2}];
  const colour = runColours(runs);
  expect([colour("c49"), colour("again")]).toEqual([ROLE_COLOURS.rl, ROLE_COLOURS.rl]);
  expect(colour("c0")).toBe(`color-mix(in oklab, ${ROLE_COLOURS.rl} 45%, var(--muted))`);
  const paired = runColours(runs, {run: "c8", parent: "c7"});
  expect([paired("c8"), paired("c7")]).toEqual([ROLE_COLOURS.rl, "var(--muted)"]);
});

test.each([3, 2000])("a link carries %i awkward ids, and keeps to dropped dumps", (size) => {
  visit("?source=dropped");
  const ids = Array.from({length: size}, (_, i) => `a,b/${i} %2C&#+`);
  const link = new URL(problemsLink("b", ids));
  expect(link.search.length).toBeLessThan(4000);
  visit(link.search + link.hash);
  expect(getList("problems")).toEqual(ids);
  expect(traceLink({benchmark: "b", problem: "p", run: "r", sample: 0})).toMatch(
    /traces.html\?benchmark=b&problem=p&run=r&sample=0&source=dropped$/
  );
  setParams({problems: null});
  expect(getList("problems")).toBeNull();
});

test("controls start from the URL, pass over what is not on offer, and leave their default out", () => {
  visit("?k=30&runs=b,zz&show=zz#step");
  const [k, runs, show] = [
    slider("k", [1, 8, 32], {param: "k"}),
    choices("Runs", ["a", "b"], {param: "runs"}),
    choice("Show", ["x", "y"], {param: "show"})
  ];
  expect([k.value, runs.value, show.value]).toEqual([32, ["b"], "x"]);
  [k.value, runs.value, show.value] = [1, [], "y"];
  expect(location.search + location.hash).toBe("?runs=&show=y#step");
  expect(choices("Runs", ["a", "b"], {param: "runs"}).value).toEqual([]);
});

test("a slow view never replaces a later one, and a failure is shown", async () => {
  const place = slot();
  let finish;
  const slow = place.show(new Promise((resolve) => (finish = resolve)));
  await place.show(Promise.reject(new Error("No such file")));
  finish(new Text("stale"));
  await slow;
  expect(place.querySelector("[role=alert]").textContent).toContain("No such file");
});

test("a figure says which kind of data it shows", () => {
  const tag = (from) => figure({title: "t", from, chart: () => new Text()}).querySelector(".tag").textContent;
  const study = (simulated) => ({manifest: {title: "s", simulated}});
  expect(["paper", "simulation", study(false), study(true)].map(tag)).toEqual([
    "The paper",
    "Simulation",
    "This study",
    "Simulated samples"
  ]);
});

test("a drag writes the address when it ends, and not on every frame", () => {
  const k = slider("k", [1, 2, 4, 8], {param: "k"});
  const range = k.querySelector("input");
  const addresses = ["input", "input", "change"].map((type, i) => {
    range.value = i + 1;
    range.dispatchEvent(new Event(type, {bubbles: true}));
    return location.search;
  });
  expect(addresses).toEqual(["", "", "?k=8"]);
});
