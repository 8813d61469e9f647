import {realpathSync} from "node:fs";
import type {IncomingMessage, ServerResponse} from "node:http";
import {Refusal} from "../../src/lib/refusal.js";
import {canWriteNotebooks, readNotebooks} from "../notebooks/files.js";
import type {Notify} from "../notify.js";
import {studyStamp} from "../requests.js";
import {siteHtml} from "../site/html.js";
import {Study} from "../study/study.js";

type Handler = (request: IncomingMessage, response: ServerResponse) => void;

/** Serves the HTML as study.yaml and the notebooks now have it, and passes every other request to `files`. */
export function studyPages(
  dir: string,
  files: Handler,
  notify: Notify
): (...args: Parameters<Handler>) => Promise<void> {
  const told = new Set<string>();
  const tell = (message: string): void => void (told.has(message) || (told.add(message), notify(message)));

  async function pages(): ReturnType<typeof siteHtml> {
    const notebooks = await readNotebooks(dir, tell);
    const serving = {served: (await canWriteNotebooks(dir)) ? studyStamp(dir) : undefined};
    try {
      return await siteHtml(await Study.open(dir), notebooks, {serving});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The pages are where a missing notebook gets written, so they stay up.
      tell(error.message);
      return siteHtml({dir: realpathSync(dir), config: {benchmarks: {}, runs: {}}}, notebooks, {serving});
    }
  }

  return async (request, response) => {
    const path = (request.url ?? "").split("?")[0].slice(1) || "index";
    const render =
      /^(notebooks\/)?[\w-]+(\.html)?$/.test(path) && (await pages()).get(path.replace(/(\.html)?$/, ".html"));
    if (!render) return files(request, response);
    const html = await render();
    response.writeHead(200, {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}).end(html);
  };
}
