import type {IncomingMessage} from "node:http";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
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
import {
  isFromOwnPage,
  namesStudy,
  OTHER_STUDY,
  readBody,
  replyToError,
  send,
  studyStamp,
  type Handler,
  type Reply
} from "../requests.js";
import {canWriteLabels, labelsVersion, labelWriter, readLabelFiles} from "./files.js";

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
    if (!namesStudy(request, study)) return OTHER_STUDY;
    try {
      return await (method === "GET" ? list(headers["if-none-match"]) : save(request));
    } catch (error) {
      if (error instanceof Refusal) return [400, error.message];
      const failure = `The study's labels folder cannot be ${method === "GET" ? "read" : "written"}`;
      return replyToError(error as Error, failure);
    }
  }

  return (request, response, next) => {
    response.setHeader(STUDY_HEADER, study);
    if (request.url !== LABELS_PATH) return next();
    void reply(request).then((answer) => send(response, study, answer));
  };
}
