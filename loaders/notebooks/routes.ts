import type {IncomingMessage} from "node:http";
import * as z from "zod";
import {NOTEBOOKS_PATH, type Swap} from "../../src/lib/notebook/protocol.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import {
  isFromOwnPage,
  namesStudy,
  OTHER_STUDY,
  parseBody,
  readBody,
  replyToError,
  send,
  studyStamp,
  type Handler,
  type Reply
} from "../requests.js";
import {canWriteNotebooks, readNotebook, swapNotebook} from "./files.js";

const swapSchema = z.strictObject({base: z.string().nullable(), text: z.string().nullable()});

/** Reads and saves the study's notebooks. Mount it after the check of the Host header. */
export function notebookRoutes(studyDir: string): Handler {
  const study = studyStamp(studyDir);
  const swap = oneAtATime((name: string, asked: Swap) => swapNotebook(studyDir, name, asked));

  async function reply(request: IncomingMessage, name: string): Promise<Reply> {
    if (!namesStudy(request, study)) return OTHER_STUDY;
    if (request.method === "GET") return [200, JSON.stringify(await readNotebook(studyDir, name))];
    if (request.method !== "PUT") return [405, "Use GET or PUT."];
    if (!isFromOwnPage(request)) return [403, "Only the page that this server serves may save notebooks."];
    if (!(await canWriteNotebooks(studyDir))) return [403, "This study is read-only."];
    const body = await readBody(request);
    if (body === null) return [413, "This notebook is too large to save."];
    return [200, JSON.stringify(await swap(name, parseBody(swapSchema, body)))];
  }

  return (request, response, next) => {
    if (!request.url?.startsWith(NOTEBOOKS_PATH)) return next();
    void reply(request, request.url.slice(NOTEBOOKS_PATH.length))
      .catch((error) => replyToError(error, "The study’s notebooks folder cannot be used"))
      .then((answer) => send(response, study, answer));
  };
}
