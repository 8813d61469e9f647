import {blobFile} from "../../../lib/dumps/blob-file.js";
import {crc32} from "../../../lib/dumps/containers/compression.js";
import {previewDump, type Preview, type ReadProblem} from "../../../lib/dumps/preview.js";
import type {DumpFile, ReadOptions} from "../../../lib/dumps/types.js";
import {DROPPED} from "../../../lib/labels/stored.js";
import {siteFromDumps, type DumpInput} from "../../../lib/report/site/from-dumps.js";
import {answerWith} from "../../ui/worker-calls.js";
import {saveDropped} from "../../ui/dropped.js";
import {shareProblem} from "./overlap.js";

export interface PreviewJob {
  blobs: Map<string, Blob>;
  path: string;
  options: ReadOptions;
}

export interface BuildJob {
  blobs: Map<string, Blob>;
  inputs: (Omit<DumpInput, "file"> & {path: string})[];
  problems?: string;
  /** The name of a BroadcastChannel, which is sent the number of samples read. */
  channel: string;
}

/** Whether any file of one drop has a problem in common with any of another. */
export type OverlapJob = Record<"earlier" | "later", ReadProblem[][]>;

answerWith(async (job: PreviewJob | OverlapJob | BuildJob): Promise<Preview | boolean | string[]> => {
  if ("inputs" in job) return build(job);
  if ("earlier" in job) return job.earlier.some((one) => job.later.some((other) => shareProblem(one, other)));
  return previewDump(blobFile(job.blobs, job.path), job.options);
});

/** Gives the notices. */
async function build({blobs, inputs, problems, channel}: BuildJob): Promise<string[]> {
  const file = (path: string): DumpFile => blobFile(blobs, path);
  const progress = new BroadcastChannel(channel);
  let sent = 0;
  // The same files give the same id, and so find their notebooks again.
  const names = inputs.map(({path}) => `${path} ${blobs.get(path)!.size}`).sort();
  const {files, notices} = await siteFromDumps(
    inputs.map(({path, ...input}) => ({...input, file: file(path)})),
    {
      id: `${DROPPED}-${crc32(new TextEncoder().encode(names.join("\n"))).toString(16)}`,
      title: "Your own dumps",
      problems: problems === undefined ? undefined : file(problems),
      onProgress(samples) {
        if (Date.now() - sent < 100) return;
        sent = Date.now();
        progress.postMessage(samples);
      }
    }
  ).finally(() => progress.close());
  await saveDropped(files).catch((error: Error) => {
    throw new Error(`This browser would not store the report (${error.name}).\nFree some space, or use the command.`);
  });
  return notices;
}
