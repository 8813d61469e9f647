import fc from "fast-check";
import {expect, test} from "vitest";
import {readComparison} from "../../../src/lib/model/comparison.js";
import {fromQueryList} from "../../../src/lib/notebook/cells.js";
import {compileHoles, compileScript} from "../../../src/lib/notebook/compile.js";
import {formatNotebook, newCell, parseNotebook, titleOf} from "../../../src/lib/notebook/document.js";
import {reportDraft} from "../../../src/lib/notebook/drafts.js";
import {proseTemplate, sqlTemplate} from "../../../src/lib/notebook/holes.js";
import {textNeeds} from "../../../src/lib/notebook/pins.js";
import {renderProse} from "../../../src/lib/notebook/prose.js";
import {bind, readsText, writes} from "../../../src/lib/notebook/sql.js";

const FILE = `---
title: "Lost"
---

# What GRPO lost

~~~js run=false
shown();
~~~

<!-- -->

More prose.

\`\`\`sql id=scores display=bars
SELECT \${k}
\`\`\`
`;

test("a file is read as cells, and written back as it was", () => {
  const notebook = parseNotebook(FILE);
  expect(notebook.cells.map(({kind}) => kind)).toEqual(["md", "md", "sql"]);
  expect(notebook.cells[2]).toEqual(newCell("sql", "SELECT ${k}", {id: "scores", display: "bars"}));
  expect([titleOf(notebook), formatNotebook(notebook)]).toEqual(["Lost", FILE]);
  expect(parseNotebook(FILE.replaceAll("\n", "\r\n"))).toEqual(notebook);
});

test("no code, and no fence left open in prose, can swallow the next cell", () => {
  const code = fc.array(fc.constantFrom("`", "```", "~~~", "\n", "js", " ", "<!-- -->")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(code, (source) => {
      const cells = [newCell("js", source), newCell("sql", source)];
      const text = formatNotebook({head: "", cells: [newCell("md", "```python\nopen"), ...cells]});
      expect(parseNotebook(text).cells.slice(1)).toEqual(cells);
    })
  );
});

test("the released list of queries opens whole, and nothing in it becomes code", () => {
  const queries = ["SELECT '${alert(1)}', '\\${x}'\n```\n```js\nalert(1)", "FROM t -- ${a}", "SELECT ${b}, '$&'"];
  const json = JSON.stringify(queries.map((sql) => ({sql, view: "bars", ran: true})));
  const cells = parseNotebook(fromQueryList(json, "Mine")).cells.slice(1);
  expect(cells.map(({source}) => sqlTemplate(source))).toEqual(queries.map((sql) => ({strings: [sql], holes: []})));
  expect(cells[0].attributes).toEqual({display: "bars"});
  for (const bad of [null, '[{"sql":', "null", '{"a":1}', '[{"sql":1}]']) expect(fromQueryList(bad, "")).toBeNull();
});

test("a hole ends at its own brace, and code is passed over", () => {
  const {strings, holes} = proseTemplate('`${no}` \\${no}\n${f({a: "}"}, `${b}`)} ${open');
  expect(strings).toEqual(["`${no}` ${no}\n", " ${open"]);
  expect(holes).toEqual([{source: 'f({a: "}"}, `${b}`)', line: 2}]);
});

test("prose has places for values and formulas, and its links are read from the notebooks folder", () => {
  const {html} = renderProse('${a | b} *is* $a_1 < b_1$, [x](../review?q=1) [y](other.md) <b title="${c}">', "../");
  expect(html).toBe(
    '<p><span data-value="0">…</span> <em>is</em> <span data-formula="inline">a_1 &lt; b_1</span>, ' +
      '<a href="../review.html?q=1">x</a> <a href="../notebooks/other.html">y</a> <b title="${c}"></p>\n'
  );
});

test("a value in a query is bound, and one in quotes is refused", () => {
  expect(bind(["a = ", " AND b IN ", ""], ["'; DROP", [0.5, "x"]])).toEqual({
    sql: "a = ? AND b IN [?, ?]",
    params: ["'; DROP", 0.5, "x"]
  });
  expect(() => bind(["", ""], [undefined])).toThrow("is undefined");
  expect(() => sqlTemplate("SELECT 1 -- it's\nWHERE run = '${run}'")).toThrow(expect.objectContaining({line: 2}));
  expect(["-- x\nCREATE TABLE t AS FROM runs", "SELECT ';drop'"].map(writes)).toEqual([true, false]);
  expect(["FROM a JOIN traces", "SELECT 1 AS traces -- from traces"].map(readsText)).toEqual([true, false]);
});

test("a script's names and the lines of its mistakes are found", async () => {
  const {inputs, outputs, expression} = compileScript("const {a} = b;\nfunction f(x) { return x + c + Math.PI; }");
  expect([Object.fromEntries(inputs), outputs, expression]).toEqual([{b: 1, c: 2}, ["a", "f"], false]);
  expect(["f(1) // shown", "f(1);"].map((source) => compileScript(source).expression)).toEqual([true, false]);
  for (const source of ["1;\nconst = 2", "1;\nother = 2", '1;\nimport x from "y"'])
    expect(() => compileScript(source)).toThrow(expect.objectContaining({line: 2}));
  expect(Object.fromEntries(compileHoles(sqlTemplate("${a}\n\n${b}").holes).inputs)).toEqual({a: 1, b: 3});
});

test("only the pins that are written out and in force are published", () => {
  const [a, b, c] = ["a", "b", "c"].map((digit) => digit.repeat(16));
  const cells = [
    newCell("js", `// pinnedTrace("${a}")\npinnedTrace('${b}'); pinnedTrace(row.trace)`),
    newCell("md", `pinnedTrace("${a}") and \${pinnedTrace("${c}")}`)
  ];
  expect(textNeeds({head: "", cells})).toEqual({pinned: [b, c], computed: 1, queried: false});
});

test("a run's name stays text in a draft", () => {
  const name = '<img src=x> ${alert(1)} "\n```js\nalert(1)';
  const comparison = readComparison({runs: [{name, parent: null}], benchmarks: [{name: "b", runs: [name]}]});
  const [title, first] = parseNotebook(reportDraft(comparison, null)).cells;
  const {html, holes} = renderProse(title.source, "");
  expect([html, JSON.parse(holes[0].source)]).toEqual(['<h1><span data-value="0">…</span> on b</h1>\n', name]);
  expect([...compileScript(first.source).inputs.keys()]).toEqual(["study"]);
});

test("a tag that HTML does not have is shown as written", () => {
  expect(renderProse("Inside <b>its</b> <answer> and </answer> tags", "").html).toBe(
    "<p>Inside <b>its</b> &lt;answer&gt; and &lt;/answer&gt; tags</p>\n"
  );
});
