import type {Report} from "../../../lib/report/report.js";
import {choice} from "../../ui/controls.js";
import {empty, slot} from "../../ui/states.js";
import {getParam, onNavigate, setParams} from "../../ui/url.js";
import {NO_TRACES, viewLink, type Go} from "./navigation.js";
import {problemList} from "./problem-list.js";
import {problemPage} from "./problem-page.js";

/** The list of problems, or with `problem` in the URL that one problem. */
export function tracesPage(report: Report): HTMLElement {
  const names = report.manifest.benchmarks.map(({name}) => name);
  if (!names.length)
    return empty("This study has no samples yet.", "Add a dump with passk add, or sample with passk sample.", 300);
  const page = slot(undefined, {height: 600});

  const go: Go = async (params) => {
    setParams(params, {push: true});
    await page.show(view());
    page.querySelector<HTMLElement>("h2, select")?.focus({preventScroll: true});
    scrollTo(0, 0);
  };

  async function view(): Promise<Node> {
    const [benchmark, problem] = [getParam("benchmark") ?? names[0], getParam("problem")];
    if (!names.includes(benchmark)) {
      const first = viewLink(`Show ${names[0]}`, {benchmark: null, problem: null, problems: null, ...NO_TRACES}, go);
      return empty(`This study has no benchmark named “${benchmark}”.`, first, 300);
    }
    const summary = await report.summary(benchmark);
    if (problem !== null) return problemPage(report, summary, problem, go);
    const menu = choice("Benchmark", names, {value: benchmark, menu: true});
    menu.addEventListener("input", () => go({benchmark: menu.value, problems: null, where: null, page: null}));
    return problemList(report, summary, go, names.length > 1 ? menu : null);
  }

  onNavigate(() => page.show(view()));
  void page.show(view());
  return page;
}
