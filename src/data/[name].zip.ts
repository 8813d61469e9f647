// One folder of the study's data. Framework serves `data/NAME/FILE` out of this archive.
import {readFileSync} from "node:fs";
import {join} from "node:path";
import {zipSync} from "fflate";
import {loaderName, studyFiles, studyFolder} from "../../loaders/framework/study-data.js";

const folder = join(await studyFolder(), loaderName());
const files = (await studyFiles(folder)).map((name) => [name, readFileSync(join(folder, name))]);
process.stdout.write(zipSync(Object.fromEntries(files), {level: 0}));
