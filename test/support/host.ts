import {execFile} from "node:child_process";
import {once} from "node:events";
import {createServer} from "node:http";
import {fileURLToPath} from "node:url";
import {promisify} from "node:util";
import sirv from "sirv";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** The folder of the built pages. `only`, or PASSK_PAGES=traces,paper, builds just those, which is quicker. */
export async function builtPages(only = process.env.PASSK_PAGES?.split(",") ?? []) {
  await promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/build-pages.ts", ...only], {
    cwd: REPOSITORY
  });
  return `${REPOSITORY}dist/${only.length ? "some-pages" : "pages"}`;
}

/** A plain static host for the pages and a folder of site data, under a sub-path. */
export async function host(pages, data, {range = true} = {}) {
  const mounts = [
    ["/a/report/data/", data && sirv(data, {dev: true})],
    ["/a/report/", sirv(pages, {maxAge: 3600})]
  ];
  const server = createServer((request, response) => {
    const [prefix, serve] = mounts.find(([prefix]) => request.url.startsWith(prefix)) ?? [];
    if (!serve) return response.writeHead(404).end();
    if (!range) delete request.headers.range;
    request.url = request.url.slice(prefix.length - 1);
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/a/report/`,
    close() {
      server.closeAllConnections();
      server.close();
    }
  };
}
