// Which pages a study's site has, by `site` in study.yaml, and in what order.
import {parseNotebook, titleOf} from "../../src/lib/notebook/document.js";
import {Refusal} from "../../src/lib/refusal.js";
import {listed} from "../../src/lib/text/words.js";
import type {NotebookFile} from "../notebooks/files.js";
import type {StudyConfig} from "../study/config.js";

export interface Page {
  /** What `site` calls it. */
  name: string;
  /** Its path in the site. */
  file: string;
  title: string;
  /** The built page that it is made from, or its notebook. */
  from: string | NotebookFile;
}

export interface Layout {
  /** Every page. The front page is there twice if it also has an address of its own. */
  pages: Page[];
  navigation: Page[];
  leftOut: Page[];
}

/**
 * @param builtIn The pages of the package, in order. The report is at `index.html`.
 * @param listNotebooks Whether notebooks are in the navigation when `site` does not say.
 */
export function layOut(
  builtIn: readonly Page[],
  notebooks: readonly NotebookFile[],
  {front = "report", pages: order}: NonNullable<StudyConfig["site"]>,
  listNotebooks: boolean
): Layout {
  const own = notebooks.map((notebook): Page => {
    const {name, text} = notebook;
    return {name, file: `notebooks/${name}.html`, title: titleOf(parseNotebook(text)) ?? name, from: notebook};
  });
  const find = (name: string, key: string): Page => {
    const found = [...own, ...builtIn].find((page) => page.name === name);
    if (found) return found;
    const choices = listed(
      [...own, ...builtIn].map((page) => page.name),
      Infinity
    );
    throw new Refusal(
      `${key} names “${name}”, which is no notebook or page.`,
      `The choices are ${choices}.`,
      "study.yaml"
    );
  };
  const [report, ...others] = builtIn;
  const first = front === "report" && !own.some(({name}) => name === front) ? report : find(front, "site.front");
  if (first !== report && !own.includes(first))
    throw new Refusal(`site.front names the page “${front}”.`, "Name a notebook, or report.", "study.yaml");

  const asked = order?.map((name) => find(name, "site.pages")) ?? [report, ...(listNotebooks ? own : []), ...others];
  const shown = [...new Set(asked.includes(first) && order ? asked : [first, ...asked])];
  const moved = first === report ? report : {...report, file: "report.html"};
  const placed = (page: Page): Page =>
    page === first ? {...page, file: "index.html"} : page === report ? moved : page;
  const navigation = shown.map(placed);
  const leftOut = builtIn.filter((page) => !shown.includes(page)).map(placed);
  return {pages: [...new Set([...navigation, ...own, ...leftOut])], navigation, leftOut};
}
