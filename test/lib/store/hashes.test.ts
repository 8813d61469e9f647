// A study stores these hashes to know a dump again. If one changed, a renamed dump would count twice.
import {describe, expect, test} from "vitest";
import {nodePlatform} from "../../../loaders/study/platform.js";
import {openDump} from "../../../src/lib/dumps/index.js";
import {readDrafts} from "../../../src/lib/store/draft.js";
import {contentHash} from "../../../src/lib/store/content-hash.js";
import {portablePlatform} from "../../../src/lib/store/portable-platform.js";
import {Scratch} from "../../../src/lib/store/scratch.js";
import {memoryStorage} from "../../../src/lib/store/storage.js";
import {emptyIndex} from "../../../src/lib/store/store-index.js";
import {Store} from "../../../src/lib/store/store.js";
import {fixture, memoryFile} from "../dumps/support.js";
import {storeDraft} from "./support.js";

describe.each([
  ["Node", nodePlatform],
  ["the browser", portablePlatform],
  ["Node, with no room in memory", nodePlatform, 0]
])("in %s", (_, platform, room) => {
  const storage = memoryStorage();
  const store = new Store(storage, platform, emptyIndex(), new Map(), new Scratch(storage, room));
  const drafts = async (file, options) => readDrafts(await openDump(file, {run: "small"}), file, store, options);

  test.each([
    ["verl-rollouts.jsonl", "72dd2908b827d3cee1f3a060940995c6", "f775a81f1f706170610f1db81b0c38ad"],
    ["answers.jsonl", "ac1fbba92f112a85f43308e5102ee178", "4d311ff803661506cb5b151baf1e3508"],
    ["counts.parquet", "ad7cf7a3be992e8f9460bfa49850f77f", "a637138afbbc366ec846e2b3e2be47f5"],
    ["evalplus.json", "82c8b4db9d52ed01cf4885520b1ccbc5", "ed97be3a3e165a45ba520215afd4926f"],
    ["inspect.json", "2b44354f7079005e88e8b657d07127f8", "ed48667006320c3bbdad2acf478068dc"]
  ])("%s has the hashes of format 1", async (name, content, read) => {
    const [draft] = await drafts(await fixture(name));
    const {written: part} = await storeDraft(store, draft, {benchmark: name});
    expect([part.content, draft.hash]).toEqual([content, read]);
  });

  test.each(["Short", "Long enough to be telling"])(
    "neither depends on the pieces that it is made in: %s",
    async (text) => {
      const rows = Array.from({length: 2400}, (_, i) => ({qid: i % 5, step: (i / 1100) & 1, response: `${text} ${i}`}));
      const [[pieces], [whole]] = [await drafts(memoryFile(rows)), await drafts(memoryFile(rows), {only: {step: 0}})];
      expect(pieces.hash).toBe(whole.hash);
      const content = async ({batch}, atOnce) => {
        const rows = (fields) => batch.groups([..."abcde"], fields);
        const {size, isDistinctive} = batch;
        return (await contentHash(platform, {rows, size, isDistinctive, problems: "abcde", counts: []}, atOnce))("");
      };
      expect(await content(pieces, 400)).toBe(await content(whole));
    }
  );
});
