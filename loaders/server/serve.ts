// `passk serve`: the pages, a study's data and the routes that save labels and notebooks, on loopback only.
import {readFile} from "node:fs/promises";
import {createServer, type IncomingMessage, type Server, type ServerResponse} from "node:http";
import type {AddressInfo} from "node:net";
import {join} from "node:path";
import sirv, {type RequestHandler} from "sirv";
import {Refusal} from "../../src/lib/refusal.js";
import type {Manifest} from "../../src/lib/report/schema.js";
import {hasCode} from "../files.js";
import {labelRoutes} from "../labels/index.js";
import {notebookRoutes} from "../notebooks/routes.js";
import {toStderr, type Notify} from "../notify.js";
import {siteData, type SiteDataOptions} from "../site/data.js";
import {builtPages} from "../site/pages.js";
import {lackingRoutes} from "../site/routes.js";
import {retryOnChange} from "../study/reading.js";
import {Background} from "./background.js";
import {studyPages} from "./study-pages.js";
import {tagRoutes} from "./tag-routes.js";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 3000;
const PORTS_TRIED = 20;

export interface Serving {
  url: string;
  close(): Promise<void>;
}

export async function serve(dir: string, port?: number, notify: Notify = toStderr): Promise<Serving> {
  const pages = studyPages(dir, staticFiles(builtPages()), notify);
  const background = new Background(notify);
  const data = await liveData(dir, notify, background);
  const [labels, notebooks, tags] = [labelRoutes(dir), notebookRoutes(dir), tagRoutes(dir)];
  const server = createServer((request, response) => {
    // A page elsewhere can point a name of its own at this address. It cannot make the browser send one of these.
    if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(request.headers.host ?? "")) {
      return fail(response, 403, "This server answers only to localhost. From another machine, use an SSH tunnel.");
    }
    background.yieldTo(response);
    response.setHeader("X-Content-Type-Options", "nosniff");
    const files = (): void => {
      if (request.method !== "GET" && request.method !== "HEAD") return fail(response, 405, "Method not allowed.");
      const answer = async (): Promise<void> => (request.url?.startsWith("/data/") ? data : pages)(request, response);
      answer().catch((error: Error) => fail(response, 500, error.message));
    };
    labels(request, response, () => notebooks(request, response, () => tags(request, response, files)));
  });
  await listen(server, port).catch(async (error) => {
    await background.stop();
    throw error;
  });
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      await new Promise((done) => server.close(done).closeAllConnections());
      await background.stop();
    }
  };
}

/** Files are looked up afresh for each request, and never outside the folder. */
function staticFiles(folder: string): RequestHandler {
  const files = sirv(folder, {dev: true, etag: true});
  return (request, response, next = () => fail(response, 404, "Not found.")) =>
    /(^|[/\\])\.|%2e|%2f|%5c|%00/i.test((request.url ?? "").split("?")[0]) ? next() : files(request, response, next);
}

/** Each load of a page asks for the manifest, and so sees the samples and labels that have arrived since the last. */
async function liveData(
  dir: string,
  notify: Notify,
  background: Background
): Promise<(request: IncomingMessage, response: ServerResponse) => Promise<void>> {
  // No page waits for a pass over the text: routes and tags that need one are worked out meanwhile.
  const current = async (wait: boolean): Promise<string> => {
    const made = (options: SiteDataOptions) =>
      retryOnChange(dir, () => siteData(dir, {notify, wait: false, ...options}));
    const folder = await made({wait, tags: "ready", routes: "ready"});
    const {missingTags = []} = JSON.parse(await readFile(join(folder, "manifest.json"), "utf8")) as Manifest;
    if (missingTags.some(({fault}) => fault === null) || (await lackingRoutes(folder)).length > 0)
      background.start(async (turn) => {
        // Routes come first, since open pages look for them in this folder, and new tags make another.
        await made({turn, tags: "ready", routes: "declared"});
        await made({turn, routes: "declared"});
      });
    return folder;
  };
  let folders = [await current(true)];
  let refreshing: Promise<void> | undefined;
  const refresh = async (): Promise<void> => {
    const folder = await current(false).finally(() => (refreshing = undefined));
    folders = [folder, ...folders.filter((other) => other !== folder)].slice(0, 3);
  };
  return async (request, response) => {
    request.url = request.url?.slice("/data".length) ?? "";
    if (request.url.startsWith("/manifest.json")) {
      await (refreshing ??= refresh()).catch((error: Error) => {
        notify(error.message);
        throw error;
      });
    }
    // A page that was opened before a change still finds the files that its manifest names.
    const attempt = ([folder, ...older]: string[]): void =>
      staticFiles(folder)(request, response, older.length > 0 ? () => attempt(older) : undefined);
    attempt(folders);
  };
}

function fail(response: ServerResponse, status: number, message: string): void {
  if (!response.headersSent) response.writeHead(status, {"Content-Type": "text/plain; charset=utf-8"});
  response.end(message);
}

/** With no port given, the first free one from the default. */
async function listen(server: Server, port?: number): Promise<void> {
  for (let attempt = port ?? DEFAULT_PORT; ; attempt++) {
    try {
      return await new Promise((done, failed) => server.once("error", failed).listen(attempt, HOST, done));
    } catch (error) {
      if (!hasCode(error, "EADDRINUSE", "EACCES")) throw error;
      if (port === undefined && attempt < DEFAULT_PORT + PORTS_TRIED) continue;
      throw new Refusal(
        `Port ${attempt} is in use, or not yours to use.`,
        "Choose another with --port, or any free one with --port 0."
      );
    }
  }
}
