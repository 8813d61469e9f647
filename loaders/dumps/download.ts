import path from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {streamToFile} from "../files.js";
import {sha256} from "../sha256.js";

/**
 * Saves a dump under `folder`, and returns its path, which is the same for every download of one URL. The last folders
 * and the name of the URL are kept, since some formats state settings in them.
 */
export async function download(url: string, folder: string): Promise<string> {
  const address = URL.canParse(url) ? new URL(url) : null;
  if (!address || !/^https?:$/.test(address.protocol))
    throw new Refusal("This is not an http or https address.", "Check its spelling.", url);
  // The query may hold a token.
  const shown = address.origin + address.pathname;
  const names = address.pathname.split("/").filter(Boolean).slice(-4).map(safeName);
  const hash = sha256(url).slice(0, 12);
  const file = path.join(folder, hash, ...(names.length ? names : ["dump"]));
  try {
    const response = await fetch(rawAddress(address));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    await streamToFile(file, response.body, folder);
    return file;
  } catch (error) {
    const {message, cause} = error as Error;
    throw new Refusal(
      `The download failed: ${cause instanceof Error ? cause.message : message}.`,
      "Check the address. If it needs a sign-in, download the file yourself and add that.",
      shown
    );
  }
}

/** The address of the file itself, given that of the page on which GitHub or Hugging Face shows it. */
export function rawAddress({href}: URL): string {
  return href
    .replace(/^https:\/\/github\.com\/([^/]+\/[^/]+)\/blob\//, "https://github.com/$1/raw/")
    .replace(/^(https:\/\/huggingface\.co\/(?:datasets\/)?[^/]+\/[^/]+)\/blob\//, "$1/resolve/");
}

function safeName(name: string): string {
  return name.replace(/%[\da-f]{2}|[^\w.+=-]|^\./gi, "_").slice(-200);
}
