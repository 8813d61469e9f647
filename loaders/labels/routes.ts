import {realpathSync} from "node:fs";
import type {IncomingMessage, ServerResponse} from "node:http";
import {Refusal} from "../../src/lib/refusal.js";
import type {LabelEvent} from "../../src/lib/labels/label.js";
import {eventLine, formatEvents} from "../../src/lib/labels/log.js";
import {parseLabels} from "../../src/lib/labels/parse.js";
import {
  LABELS_PATH,
  LABELS_TYPE,
  STUDY_HEADER,
  WARNING_HEADER,
  WRITABLE_HEADER
} from "../../src/lib/labels/protocol.js";
import {oneAtATime} from "../one-at-a-time.js";
import {sha256} from "../sha256.js";
import {canWriteLabels, labelsVersion, labelWriter, readLabelFiles} from "./files.js";

const BODY_LIMIT = 16 * 2 ** 20;

export type Handler = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;
type Reply = [status: number, body: string, headers?: Record<string, string>];

/** The value of the header that names the served study. */
export function studyStamp(studyDir: string): string {
  return sha256(realpathSync(studyDir)).slice(0, 16);
}

/** Lists and saves the study's labels. Mount it after the check of the Host header, and before the static files. */
export function labelRoutes(studyDir: string): Handler {
  const study = studyStamp(studyDir);
  const write = labelWriter(studyDir);
  const saved = new Set<string>();
  // Two tabs often send the same label.
  const saveNew = oneAtATime(async (events: LabelEvent[]) => {
    await write(events.filter((event) => !saved.has(eventLine(event))));
    for (const event of events) saved.add(eventLine(event));
  });

  /** An open page asks every few seconds, so the files are read only if they have changed. */
  async function list(known?: string): Promise<Reply> {
    const writable = await canWriteLabels(studyDir);
    const version = `"${await labelsVersion(studyDir)}-${writable}"`;
    if (version === known) return [304, "", {ETag: version}];
    const {events, warning} = await readLabelFiles(studyDir);
    // What is on disk now, since a file may have been deleted or replaced.
    saved.clear();
    for (const event of events) saved.add(eventLine(event));
    const headers: Record<string, string> = {
      "Content-Type": LABELS_TYPE,
      [WRITABLE_HEADER]: String(writable),
      ETag: version
    };
    if (warning) headers[WARNING_HEADER] = `${new URLSearchParams({warning: warning.slice(0, 1000)})}`;
    return [200, formatEvents(events), headers];
  }

  async function save(request: IncomingMessage): Promise<Reply> {
    if (!isFromOwnPage(request)) return [403, "Only the page that this server serves may save labels."];
    const body = await readBody(request);
    if (body === null) return [413, "Too many labels were sent at once."];
    const {events, cutOff} = parseLabels(body, "The request");
    if (cutOff) return [400, "The request was cut off."];
    await saveNew(events);
    return [204, ""];
  }

  async function reply(request: IncomingMessage): Promise<Reply> {
    const {method, headers} = request;
    if (method !== "GET" && method !== "POST") return [405, "Use GET or POST.", {Allow: "GET, POST"}];
    if (headers[STUDY_HEADER.toLowerCase()] !== study) return [409, "This address now serves another study."];
    try {
      return await (method === "GET" ? list(headers["if-none-match"]) : save(request));
    } catch (error) {
      if (error instanceof Refusal) return [400, error.message];
      const {code = "unknown error"} = error as NodeJS.ErrnoException;
      return [500, `The study's labels folder cannot be ${method === "GET" ? "read" : "written"} (${code}).`];
    }
  }

  return (request, response, next) => {
    response.setHeader(STUDY_HEADER, study);
    if (request.url !== LABELS_PATH) return next();
    void reply(request).then(([status, body, headers]) => {
      const plain = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"};
      response.writeHead(status, {...plain, "Cache-Control": "no-store", ...headers}).end(body);
    });
  };
}

/** A browser sets both headers itself, and no script can change them. A page on another port is another origin. */
export function isFromOwnPage({headers}: IncomingMessage): boolean {
  return headers.origin === `http://${headers.host}` && (headers["sec-fetch-site"] ?? "same-origin") === "same-origin";
}

export async function readBody(request: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= BODY_LIMIT) chunks.push(chunk);
  }
  return size > BODY_LIMIT ? null : Buffer.concat(chunks).toString();
}
