import {readFileSync} from "node:fs";
import process from "node:process";

/** On Linux, maxRSS starts from the size of the process that forked this one. VmHWM is its own. */
export function peakKilobytes() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS;
  return parseInt(readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1]);
}
