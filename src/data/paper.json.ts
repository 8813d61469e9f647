import {readFileSync} from "node:fs";
import {parsePaper} from "../lib/paper/parse.js";

process.stdout.write(JSON.stringify(parsePaper((file) => readFileSync(`data/paper/${file}`, "utf8"))));
