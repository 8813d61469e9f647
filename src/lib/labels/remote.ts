import type {LabelEvent} from "./label.js";
import {formatEvents} from "./log.js";
import {parseLabels} from "./parse.js";
import {LABELS_PATH, LABELS_TYPE, STUDY_HEADER, WARNING_HEADER, WRITABLE_HEADER} from "./protocol.js";

const PATIENCE_MS = 15_000;

export interface Listing {
  events: LabelEvent[];
  writable: boolean;
  /** Says which lines of the study's labels were left out. */
  warning: string | null;
}

/** A study on disk, behind `passk serve`. Both calls throw an error whose message is fit to show. */
export interface Remote {
  /** Gives the very same object again while nothing has changed. */
  list(): Promise<Listing>;
  save(events: readonly LabelEvent[]): Promise<void>;
}

/** The server behind this page, or null if it is a static host. */
export async function findRemote(page: URL): Promise<Remote | null> {
  if (!["localhost", "127.0.0.1", "[::1]"].includes(page.hostname)) return null;
  const study = (await send(page, {method: "HEAD"})).headers.get(STUDY_HEADER);
  if (!study) return null;
  let last: {listing: Listing; version: string} | undefined;
  const call = async (method: string, body?: string, more = {}): Promise<Response> => {
    const headers = {[STUDY_HEADER]: study, "Content-Type": LABELS_TYPE, ...more};
    const response = await send(new URL(LABELS_PATH, page), {method, body, headers});
    // Another program may have taken the port, and its “OK” saves nothing.
    if (response.headers.get(STUDY_HEADER) !== study) throw new Error("This address no longer serves this study.");
    if (!response.ok && response.status !== 304) throw new Error(await response.text());
    return response;
  };
  return {
    async list() {
      const response = await call("GET", undefined, last && {"If-None-Match": last.version});
      if (last && response.status === 304) return last.listing;
      const {events} = parseLabels(await response.text(), "The study's labels");
      const warning = new URLSearchParams(response.headers.get(WARNING_HEADER) ?? "").get("warning");
      const listing = {events, writable: response.headers.get(WRITABLE_HEADER) === "true", warning};
      last = {listing, version: response.headers.get("ETag") ?? ""};
      return listing;
    },
    save: async (events) => void (await call("POST", formatEvents(events)))
  };
}

async function send(url: URL, request: RequestInit): Promise<Response> {
  try {
    return await fetch(url, {...request, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS)});
  } catch (cause) {
    throw new Error("The server does not answer. Is passk serve still running?", {cause});
  }
}
