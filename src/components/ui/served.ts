import {STUDY_HEADER} from "../../lib/labels/protocol.js";
import {isDropped} from "./links.js";

/** Sends a change to `passk serve`. False on a static host, which cannot save. It throws what the server refuses. */
export async function sendToStudy(path: string, change: object): Promise<boolean> {
  if (isDropped() || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) return false;
  const gone = (): never => {
    throw new Error("The server does not answer. Start passk serve again.");
  };
  const study = await (stamp ??= servedStudy()).catch(() => ((stamp = undefined), gone()));
  if (!study) return false;
  const request = {method: "POST", headers: {[STUDY_HEADER]: study}, body: JSON.stringify(change)};
  const response = await fetch(path, request).catch(gone);
  if (!response.ok) throw new Error(await response.text());
  // Another program may have taken the port, and its “OK” saves nothing.
  return response.headers.get(STUDY_HEADER) === study || gone();
}

let stamp: Promise<string | null> | undefined;

async function servedStudy(): Promise<string | null> {
  return (await fetch(location.pathname, {method: "HEAD", cache: "no-store"})).headers.get(STUDY_HEADER);
}
