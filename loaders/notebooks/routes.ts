import type {IncomingMessage, ServerResponse} from "node:http";
import * as z from "zod";
import {STUDY_HEADER} from "../../src/lib/labels/protocol.js";
import {NOTEBOOKS_PATH, type Swap} from "../../src/lib/notebook/protocol.js";
import {Refusal} from "../../src/lib/refusal.js";
import {isFromOwnPage, readBody, studyStamp, type Handler} from "../labels/routes.js";
import {oneAtATime} from "../one-at-a-time.js";
import {canWriteNotebooks, readNotebook, swapNotebook} from "./files.js";

const swapSchema = z.strictObject({base: z.string().nullable(), text: z.string().nullable()});

type Reply = [status: number, body: string];

/** Reads and saves the study's notebooks. Mount it after the check of the Host header. */
export function notebookRoutes(studyDir: string): Handler {
  const study = studyStamp(studyDir);
  const swap = oneAtATime((name: string, asked: Swap) => swapNotebook(studyDir, name, asked));

  async function reply(request: IncomingMessage, name: string): Promise<Reply> {
    if (request.headers[STUDY_HEADER.toLowerCase()] !== study) return [409, "This address now serves another study."];
    if (request.method === "GET") return [200, JSON.stringify(await readNotebook(studyDir, name))];
    if (request.method !== "PUT") return [405, "Use GET or PUT."];
    if (!isFromOwnPage(request)) return [403, "Only the page that this server serves may save notebooks."];
    if (!(await canWriteNotebooks(studyDir))) return [403, "This study is read-only."];
    const body = await readBody(request);
    if (body === null) return [413, "This notebook is too large to save."];
    return [200, JSON.stringify(await swap(name, parseSwap(body)))];
  }

  return (request, response, next) => {
    if (!request.url?.startsWith(NOTEBOOKS_PATH)) return next();
    void reply(request, request.url.slice(NOTEBOOKS_PATH.length))
      .catch(explain)
      .then((answer) => send(response, study, answer));
  };
}

function parseSwap(body: string): Swap {
  try {
    return swapSchema.parse(JSON.parse(body));
  } catch {
    throw new Refusal("The request cannot be read.", "Reload the page.");
  }
}

function explain(error: NodeJS.ErrnoException): Reply {
  if (error instanceof Refusal) return [400, `${error.problem} ${error.fix}`];
  return [500, `The study’s notebooks folder cannot be used (${error.code ?? "unknown error"}).`];
}

function send(response: ServerResponse, study: string, [status, body]: Reply): void {
  const headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store", [STUDY_HEADER]: study};
  response.writeHead(status, headers).end(body);
}
