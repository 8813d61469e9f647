// One writer at a time. A lock names its process, so that after a kill it is free at once.
import {mkdir, readFile, rename, rm, stat, utimes, writeFile} from "node:fs/promises";
import {hostname} from "node:os";
import {dirname} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";
import {Refusal} from "../../src/lib/refusal.js";
import {randomName} from "../../src/lib/store/storage.js";
import {hasCode, ifThere, parsedOrNull, readText} from "../files.js";

/** Sampling can take days, so nobody waits for it. */
export type Job = "sampling" | "writing";

interface Holder {
  pid: number;
  host: string;
  job: Job;
  token: string;
}

const HEARTBEAT_MS = 5000;
/** A holder on another machine cannot be asked, so silence for this long means that it is gone. */
const SILENCE_MS = 120_000;
/** A lock file is empty only for a moment, unless its writer was killed in that moment. */
const UNWRITTEN_MS = 2000;
const RETRY_MS = 100;

export class Busy extends Refusal {}

export interface Lock {
  /** Throws if another process has taken the lock over, as it may from one that was suspended. */
  check(): Promise<void>;
  release(): Promise<void>;
}

export async function takeLock(path: string, job: Job, onWait?: (message: string) => void, wait = true): Promise<Lock> {
  const mine = JSON.stringify({pid: process.pid, host: hostname(), job, token: randomName()} satisfies Holder);
  for (let tries = 1; !(await create(path, mine)); tries++) {
    const holder = await liveHolder(path);
    const who = holder && `Process ${holder.pid} on ${holder.host}`;
    if (holder?.job === "sampling") {
      throw new Busy(
        `${who} is sampling into this study.`,
        "Wait for it, or stop it with Ctrl-C, which loses nothing.",
        dirname(dirname(path))
      );
    }
    if (who && !wait) throw new Busy(`${who} is writing to this study.`, "Wait for it.", dirname(dirname(path)));
    if (who && tries === 10) onWait?.(`${who} is writing to this study. Waiting for it.`);
    await sleep(RETRY_MS);
  }
  const held = async (): Promise<boolean> => (await readText(path)) === mine;
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  return {
    async check() {
      if (!(await held()))
        throw new Refusal(
          "Another process took this study's lock, so nothing more was saved.",
          "Run the command again.",
          path
        );
    },
    async release() {
      clearInterval(heartbeat);
      if (await held()) await rm(path);
    }
  };
}

async function create(path: string, content: string): Promise<boolean> {
  try {
    await mkdir(dirname(path), {recursive: true});
    await writeFile(path, content, {flag: "wx"});
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST", "ENOENT")) return false;
    throw error;
  }
}

/** Clears a lock whose holder is gone. */
async function liveHolder(path: string): Promise<Holder | null> {
  const [text, status] = [await readText(path), await ifThere(stat(path))];
  if (text === null || !status) return null;
  const holder = parsedOrNull(text) as Holder | null;
  const silence = Date.now() - status.mtimeMs;
  const gone = holder
    ? silence > SILENCE_MS || (holder.host === hostname() && !(await isRunning(holder.pid)))
    : silence > UNWRITTEN_MS;
  if (!gone) return holder;
  // Moved aside first: if a rival has cleared it and locked in the meantime, the rival's lock is put back.
  const aside = `${path}.${randomName()}`;
  if ((await ifThere(rename(path, aside))) === null) return null;
  const moved = await readFile(aside, "utf8");
  if (moved !== text) await create(path, moved);
  await rm(aside);
  return null;
}

async function isRunning(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
  // A killed process answers until its parent reaps it, which in a container may be never.
  return !/\) Z /.test(await readFile(`/proc/${pid}/stat`, "utf8").catch(() => ""));
}
