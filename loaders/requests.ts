// What the routes that save labels, notebooks and tags have in common.
import {realpathSync} from "node:fs";
import type {IncomingMessage, ServerResponse} from "node:http";
import type * as z from "zod";
import {STUDY_HEADER} from "../src/lib/labels/protocol.js";
import {Refusal} from "../src/lib/refusal.js";
import {parsedOrNull} from "./files.js";
import {sha256} from "./sha256.js";

const BODY_LIMIT = 16 * 2 ** 20;

export type Handler = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;
export type Reply = [status: number, body: string, headers?: Record<string, string>];

export const OTHER_STUDY: Reply = [409, "This address now serves another study."];

/** The value of the header that names the served study. */
export function studyStamp(studyDir: string): string {
  return sha256(realpathSync(studyDir)).slice(0, 16);
}

export function namesStudy({headers}: IncomingMessage, stamp: string): boolean {
  return headers[STUDY_HEADER.toLowerCase()] === stamp;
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

export function parseBody<Body>(schema: z.ZodType<Body>, body: string | null): Body {
  const parsed = schema.safeParse(parsedOrNull(body));
  if (!parsed.success) throw new Refusal("The request cannot be read.", "Reload the page.");
  return parsed.data;
}

/** @param failure What could not be done, for a fault of the system. */
export function replyToError(error: NodeJS.ErrnoException, failure: string): Reply {
  if (error instanceof Refusal) return [400, `${error.problem} ${error.fix}`.trim()];
  return [500, `${failure} (${error.code ?? "unknown error"}).`];
}

export function send(response: ServerResponse, stamp: string, [status, body, headers]: Reply): void {
  const plain = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"};
  response.writeHead(status, {...plain, "Cache-Control": "no-store", [STUDY_HEADER]: stamp, ...headers}).end(body);
}
