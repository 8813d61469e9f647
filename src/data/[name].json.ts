// The manifest, and the study's other top-level files.
import {readFile} from "node:fs/promises";
import {join} from "node:path";
import {loaderName, studyFolder} from "../../loaders/framework/study-data.js";

process.stdout.write(await readFile(join(await studyFolder(), `${loaderName()}.json`)));
