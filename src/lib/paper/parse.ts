import {csvParse, groups} from "d3";
import type {Role} from "../model/study.js";
import type {Histogram, Panel, Paper, PerplexityBox} from "./types.js";

/** The paper's numbers, from the text of the three files in data/paper. */
export function parsePaper(read: (file: string) => string): Paper {
  return {
    panels: panels(read("curves.csv")),
    histograms: histograms(read("accuracy-histograms.csv")),
    perplexity: perplexity(read("perplexity.csv"))
  };
}

function panels(csv: string): Panel[] {
  const byPanel = groups(csvParse(csv), ({figure, benchmark, start_model, temperature}) =>
    [figure, benchmark, start_model, figure === "16" ? temperature : ""].join(" ")
  );
  return byPanel.map(([key, rows]) => {
    const {figure, domain, benchmark, problems, start_model, temperature} = rows[0];
    return {
      id: key
        .toLowerCase()
        .match(/[a-z0-9]+/g)!
        .join("-"),
      figure,
      domain: domain as Panel["domain"],
      benchmark,
      problems: problems ? +problems : null,
      model: start_model,
      temperature: figure === "16" ? +temperature : null,
      curves: groups(rows, ({run, temperature}) => `${run} ${temperature}`).map(([, points]) => ({
        run: points[0].run,
        role: points[0].role as Role,
        temperature: +points[0].temperature,
        k: points.map(({k}) => +k),
        pass: points.map(({pass_at_k}) => +pass_at_k)
      }))
    };
  });
}

function histograms(csv: string): Histogram[] {
  return groups(csvParse(csv), ({benchmark, start_model}) => `${benchmark} ${start_model}`).map(([, rows]) => {
    const bins = (of: Role) => rows.filter(({role}) => role === of).map(({problems}) => +problems);
    return {benchmark: rows[0].benchmark, model: rows[0].start_model, base: bins("base"), rl: bins("rl")};
  });
}

function perplexity(csv: string): PerplexityBox[] {
  return csvParse(csv).map((row) => ({
    problem: +row.problem,
    scoredBy: row.scored_by,
    writtenBy: row.written_by,
    lower: +row.lower_whisker,
    q1: +row.q1,
    median: +row.median,
    q3: +row.q3,
    upper: +row.upper_whisker
  }));
}
