// Saves a new tag in study.yaml, or a reviewer's check of a judge's answer.
import type {IncomingMessage} from "node:http";
import * as z from "zod";
import {TAGS_PATH} from "../../src/lib/model/tag.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import {Refusal} from "../../src/lib/refusal.js";
import {mergeColumns} from "../../src/lib/report/site/run-table.js";
import {isWritable} from "../files.js";
import {answerSchema, answerWriter} from "../judge/answers.js";
import {
  isFromOwnPage,
  namesStudy,
  OTHER_STUDY,
  parseBody,
  readBody,
  replyToError,
  send,
  studyStamp,
  type Handler,
  type Reply
} from "../requests.js";
import {tagsSchema} from "../study/tags-config.js";
import {withStudy} from "../study/writing.js";

const bodySchema = z.union([
  z.strictObject({tags: z.record(z.string(), z.unknown())}),
  z.strictObject({check: answerSchema.refine(({model}) => model === null)})
]);

/** Mount it after the check of the Host header. */
export function tagRoutes(studyDir: string): Handler {
  const study = studyStamp(studyDir);
  const [saveCheck, saveTags] = [answerWriter(studyDir, "check"), oneAtATime(declare)];

  async function reply(request: IncomingMessage): Promise<Reply> {
    if (request.method !== "POST") return [405, "Use POST."];
    if (!namesStudy(request, study)) return OTHER_STUDY;
    if (!isFromOwnPage(request)) return [403, "Only the page that this server serves may save tags."];
    if (!(await isWritable(studyDir))) return [403, "This study is read-only."];
    const body = parseBody(bodySchema, await readBody(request));
    await ("check" in body ? saveCheck(body.check) : saveTags(studyDir, body.tags));
    return [200, ""];
  }

  return (request, response, next) => {
    if (request.url !== TAGS_PATH) return next();
    void reply(request)
      .catch((error) => replyToError(error, "The study cannot be written"))
      .then((answer) => send(response, study, answer));
  };
}

function declare(studyDir: string, tags: Record<string, unknown>): Promise<void> {
  const work: Parameters<typeof withStudy<void>>[2] = async (study) => {
    const known = study.config.tags ?? {};
    const taken = [...Object.keys(known), ...mergeColumns(study.allShown()).map(({name}) => name)];
    const clash = Object.keys(tags).find((name) => taken.some((other) => other.toLowerCase() === name.toLowerCase()));
    if (clash) throw new Refusal(`The samples already have a column ${clash}.`, "Choose another name.");
    const {error} = tagsSchema.safeParse({...known, ...tags});
    if (error) throw new Refusal(`This cannot be a tag: ${error.issues[0].message}.`, "");
    for (const [name, tag] of Object.entries(tags)) study.file.set(["tags", name], tag);
    await study.save();
  };
  return withStudy(studyDir, "writing", work, {wait: false});
}
