// Measures notebooks: the draft of "New report" as a published article, and an edit in the Notebook page.
import {mkdir, writeFile} from "node:fs/promises";
import {join} from "node:path";
import {buildSite} from "../../loaders/site/build.js";
import {openReport} from "../../loaders/site/report.js";
import {readComparison} from "../../src/lib/model/comparison.js";
import {reportDraft} from "../../src/lib/notebook/drafts.js";
import {settled} from "../support/chromium.js";

/** Adds the draft, with a pinned trace, to a study, and builds its site again. */
export async function publishReport(study, site) {
  const report = await openReport(study);
  const comparison = readComparison(report.manifest);
  const [problem] = (await report.summary(comparison.benchmark)).problems;
  const [{trace}] = (await report.problem(comparison.benchmark, problem)).samples;
  await mkdir(join(study, "notebooks"), {recursive: true});
  await writeFile(join(study, "notebooks", "findings.md"), reportDraft(comparison, trace && {trace, problem}));
  await buildSite(study, site);
}

/** Everything asked for before the article's first chart was drawn, in kB. */
export async function publishedChart({host, open}) {
  const start = Date.now();
  const drawn = await (await open("notebooks/findings.html")).evaluate("window.firstChart");
  return host.between(start, drawn).kB;
}

/** From Shift+Enter in a query over every problem to the frame with its result, once DuckDB has started. */
export async function editCell({open}) {
  const page = await open("notebook.html?new=blank");
  const editor = page.getByRole("textbox", {name: "SQL"});
  const times = [];
  for (let k = 1; k <= 6; k++) {
    await editor.fill(`SELECT run, avg(pass_at_k(n, c, ${k})) AS pass_${k} FROM counts GROUP BY run`);
    times.push(
      await editor.evaluate(async (content, column) => {
        const start = performance.now();
        content.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", shiftKey: true}));
        while (!document.querySelector(".cell thead")?.textContent.includes(column)) await window.nextFrame();
        await window.nextFrame();
        return performance.now() - start;
      }, `pass_${k}`)
    );
    await settled(page);
  }
  // The first also fills the table.
  return times.slice(1);
}
