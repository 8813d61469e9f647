import type {DumpFile, DumpImage} from "../dumps/types.js";
import type {Problem} from "../model/study.js";
import {writeFile, type Platform, type Storage} from "./storage.js";

/** Only these are stored and published, whatever a file's name says. SVG can hold a script. */
const SIGNATURES: [extension: string, start: RegExp][] = [
  ["png", /^\x89PNG\r\n/],
  ["jpg", /^\xff\xd8\xff/],
  ["gif", /^GIF8[79]a/],
  ["webp", /^RIFF.{4}WEBP/s]
];
const LARGEST_IMAGE = 24 * 2 ** 20;

export const IMAGE_NAME = /^[0-9a-f]{32}\.(png|jpg|gif|webp)$/;

/** Stores each image of a problem once, under its hash. */
export class ImageWriter {
  private written = new Set<string>();

  constructor(
    private storage: Storage,
    private platform: Platform
  ) {}

  async keep(images: DumpImage[], file: DumpFile): Promise<Pick<Problem, "images" | "missingImages">> {
    const [kept, missing]: string[][] = [[], []];
    for (const image of images) {
      const bytes = await imageBytes(image, file);
      const extension = bytes && imageExtension(bytes);
      if (!extension) {
        missing.push(typeof image === "string" ? image : "an embedded image");
        continue;
      }
      const name = `${this.platform.sha256(bytes).slice(0, 32)}.${extension}`;
      if (!this.written.has(name)) await writeFile(this.storage, `images/${name}`, bytes);
      this.written.add(name);
      kept.push(name);
    }
    return {...(kept.length > 0 && {images: kept}), ...(missing.length > 0 && {missingImages: missing})};
  }
}

export async function isReadableImage(path: string, file: DumpFile): Promise<boolean> {
  const bytes = await imageBytes(path, file);
  return Boolean(bytes && imageExtension(bytes));
}

async function imageBytes(image: DumpImage, file: DumpFile): Promise<Uint8Array | null> {
  if (typeof image !== "string") return image.length <= LARGEST_IMAGE ? image : null;
  const found = await file.beside?.(image);
  return found && found.size <= LARGEST_IMAGE ? found.slice(0, found.size) : null;
}

export function imageExtension(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
