import {expect, test, vi} from "vitest";

vi.mock("observablehq:stdlib", () => ({FileAttachment: () => ({})}));

/** What docs/notebook.md offers to pages of one's own. A name can be added here, and never taken away. */
const OFFERED = {
  "ui/site": "openReport",
  "comparison/control": "comparisonControl",
  "ui/figure": "figure",
  "ui/controls": "choice choices slider toggle searchBox controlBar",
  "ui/links": "siteUrl isDropped pageLink traceLink problemsLink",
  "ui/colours": "ROLE_COLOURS seriesColour runColours runName",
  "ui/format": "plural percent points count decimal list",
  "ui/states": "loading empty failure slot",
  "ui/table": "dataTable",
  "charts/curves": "curveChart curveRows",
  "charts/histogram": "histogramChart",
  "charts/labels": "labelMargin labelHeight endLabels spread",
  "charts/multiples": "multiples",
  "charts/plot": "plot onChartClick kScale shareScale",
  "db/query": "query stopQueries matchingProblems",
  "db/problem-filter": "problemFilter",
  "traces/trace-view": "traceView slipMarks answerMarks verdictView",
  "traces/problem-view": "problemView",
  "paper/data": "loadPaper",
  "paper/panel-chart": "panelCurves panelChart panelSource panelName panelRows panelsLink",
  "../lib/notebook/series": "shapeOf lineSeries barSeries passSeries"
};

test.each(Object.entries(OFFERED))("%s keeps its exports", async (path, names) => {
  const module = await import(
    /* @vite-ignore */ new URL(`../../src/components/${path}.ts`, `file://${__dirname}/`).pathname
  );
  expect(Object.keys(module)).toEqual(expect.arrayContaining(names.split(" ")));
});
