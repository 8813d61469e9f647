import {Refusal} from "../../src/lib/refusal.js";
import {toStderr} from "../notify.js";

const NO_ROOM = "Free some space and run the command again. What was saved before is intact.";
const NO_RIGHT = "Check its permissions, or work on a copy in a folder of your own.";
const SYSTEM_FAULTS: Record<string, [problem: string, fix: string]> = {
  ENOSPC: ["The disk is full.", NO_ROOM],
  EDQUOT: ["The disk quota is used up.", NO_ROOM],
  EFBIG: ["The file is larger than this system allows.", NO_ROOM],
  EACCES: ["Permission is denied.", NO_RIGHT],
  EPERM: ["Permission is denied.", NO_RIGHT],
  EROFS: ["The file system is read-only.", NO_RIGHT],
  ENOENT: ["There is no such file or folder.", "Check the path."],
  ENOTDIR: ["A file stands where a folder is needed.", "Check the path, and the order of the arguments."],
  EEXIST: ["A file stands where a folder is needed.", "Check the path, and the order of the arguments."],
  EISDIR: ["A folder stands where a file is needed.", "Check the path."]
};

/** A refusal, or a fault of the system, is told in words. Anything else is a bug, and its stack is worth having. */
export function reportFailure(error: unknown): void {
  const {code = "", path, stack} = error as NodeJS.ErrnoException;
  const refusal = Object.hasOwn(SYSTEM_FAULTS, code) ? new Refusal(...SYSTEM_FAULTS[code], path) : error;
  toStderr(refusal instanceof Refusal ? `passk: ${refusal.message}` : `passk: internal error. ${stack ?? error}`);
  process.exitCode = 1;
}
