import {appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {afterAll, beforeAll, expect, test} from "vitest";
import {serve} from "../../../loaders/server/serve.js";
import {buildSite} from "../../../loaders/site/build.js";
import {simulatedStudy} from "../../support/study.js";

let dir, server, study;
const said = [];
beforeAll(async () => {
  dir = await simulatedStudy({base: [1, 0]}, 2);
  server = await serve(dir, 0, (words) => said.push(words));
  study = (await fetch(server.url)).headers.get("Passk-Study");
  mkdirSync(join(dir, "notebooks"));
});
afterAll(() => server.close());

async function put(name, body, headers = {}) {
  const own = {Origin: new URL(server.url).origin, "Passk-Study": study, ...headers};
  const response = await fetch(`${server.url}api/notebooks/${name}`, {
    method: "PUT",
    headers: own,
    body: JSON.stringify(body)
  });
  return [response.status, await response.text()];
}

const page = async (path) => (await fetch(server.url + path)).text();

test("of two saves from one text, only the first is written", async () => {
  const answers = await Promise.all(["a", "b"].map((text) => put("race", {base: null, text})));
  const stored = JSON.stringify(readFileSync(join(dir, "notebooks/race.md"), "utf8"));
  expect(answers).toEqual([
    [200, stored],
    [200, stored]
  ]);
});

test("only the served page writes, and only plain files in the folder", async () => {
  const [swap, yaml] = [{base: null, text: "x"}, readFileSync(join(dir, "study.yaml"), "utf8")];
  symlinkSync("../study.yaml", join(dir, "notebooks/link.md"));
  const before = readdirSync(dir, {recursive: true});
  const answers = await Promise.all([
    put("new", swap, {Origin: "http://127.0.0.1:1"}),
    put("new", swap, {"Passk-Study": "another"}),
    put("..%2Foutside", swap),
    put("sub/inside", swap),
    put("new", {text: "x"}),
    put("link", {base: yaml, text: "x"})
  ]);
  expect(answers.map(([status]) => status)).toEqual([403, 409, 400, 400, 400, 400]);
  expect(readdirSync(dir, {recursive: true})).toEqual(before);
  expect(await page("notebook.html")).not.toContain('"name":"link"');
  expect(said.join()).toContain("notebooks/link.md is left out");
});

test("a notebook's page holds its prose, and nothing in its text ends the page's script", async () => {
  writeFileSync(join(dir, "notebooks/a.md"), '# A & B $& $1\n\n```js\n"</script><!--"\n```\n');
  const html = await page("notebooks/a.html");
  expect(html).toContain("<h1>A &amp; B $&amp; $1</h1>");
  expect(html).toContain('<a href="../notebooks/a.html" aria-current="page">');
  expect(html).not.toContain("</script><!--");
});

test("a front page that is not there stops a build, and leaves the served pages up", async () => {
  appendFileSync(join(dir, "study.yaml"), "site: {front: fndings}\n");
  await expect(buildSite(dir, join(dir, "out"), {notify() {}})).rejects.toThrow(
    /site.front names “fndings”.*\nThe choices are a, race, report/
  );
  expect(await page("")).toContain("first-screen");
  writeFileSync(join(dir, "notebooks/fndings.md"), "# Found\n");
  expect([await page(""), await page("report.html")]).toEqual([
    expect.stringContaining("<h1>Found</h1>"),
    expect.stringContaining("first-screen")
  ]);
});
