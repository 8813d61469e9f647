// `passk repair`: checks every file of a store, rebuilds its index, and makes damaged files again from the dumps.
import {existsSync} from "node:fs";
import {filesOfPart, totalSize, type Part} from "../../src/lib/store/store-index.js";
import {counted} from "../../src/lib/text/words.js";
import {toStderr, type Notify} from "../notify.js";
import {findDamagedParts, findDamagedProblems, unlistedFiles} from "./damage.js";
import {mendImages} from "./images.js";
import {finishMending, rebuildProblems, startMending} from "./mend.js";
import {listParts, listProblems} from "./rebuild-index.js";
import {looseEnds, syncDumps, syncVerdicts} from "./sync.js";
import {withStudy} from "./writing.js";

export interface RepairOptions {
  /** Go on without the samples whose files are damaged and whose dumps are gone. */
  withoutDamaged?: boolean;
  notify?: Notify;
}

/** Returns how many samples the study shows, and whether anything had to be changed. */
export function repairStudy(
  dir: string,
  {withoutDamaged = false, notify = toStderr}: RepairOptions = {}
): Promise<{samples: number; changed: boolean}> {
  return withStudy(
    dir,
    "writing",
    async (study) => {
      const {store, storage} = study;
      const {index} = store;
      const unlisted = await unlistedFiles(study);
      const found = await listParts(study, unlisted, notify);
      if (found.length > 0) notify(`Found ${counted(totalSize(found), "sample")} that the index did not list.`);
      await findDamagedParts(study, true);
      for (const benchmark of await listProblems(study, unlisted)) await rebuildProblems(study, benchmark, notify);
      await findDamagedProblems(study, true);

      await startMending(study, notify);
      await syncDumps(study, notify);
      const isHidden = (part: Part): boolean => !study.shownParts(part.benchmark, part.run).includes(part);
      await finishMending(study, notify, (part) => withoutDamaged || isHidden(part));
      const hasImages = await mendImages(study, notify);
      await syncVerdicts(study, notify);
      const isThere = (part: Part): boolean =>
        filesOfPart({...part, problems: null}).some((file) => existsSync(storage.pathOf(file)));
      index.setAside = index.setAside.filter(isThere);
      const before = study.indexOnDisk;
      await study.save(hasImages);

      const guessed = study.allShown().filter(({content}) => content.startsWith("recovered"));
      if (guessed.some(({origin}) => origin === null))
        notify(
          `The dumps of ${counted(totalSize(guessed), "sample")} are gone, and their names are not known. They are shown, even if study.yaml had stopped declaring them.`
        );
      (await looseEnds(study)).forEach(notify);
      return {samples: totalSize(study.allShown()), changed: hasImages || study.indexOnDisk !== before};
    },
    {damage: "repair"}
  );
}
