// Cuts a JSON text into its records without holding more than one of them.
import {Refusal} from "../../refusal.js";
import {CutOff, quote} from "../errors.js";
import {checkBlanks, checkRecordSize, LIMITS, tooDeep} from "../limits.js";
import {concat} from "./compression.js";
import {parseJson} from "./json-value.js";
import {decode} from "./text.js";

/** The way to a value: which of the text's top-level values it is in, then keys and indices. */
export type Path = (string | number)[];

export interface Piece {
  path: Path;
  line: number;
  /** The line on which it ends. */
  lastLine: number;
  bytes: Uint8Array;
}

/** Whether to give an array's or an object's members one by one, rather than the whole. */
export type Enter = (path: Path, isArray: boolean) => boolean;

const [QUOTE, SLASH, COMMA, COLON, NEWLINE] = [34, 92, 44, 58, 10];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

/** Checks the punctuation of what it enters. The inside of each piece is left to `JSON.parse`. */
export class JsonSplitter {
  line = 1;
  private path: Path = [0];
  private closers: number[] = [];
  private expects: "value" | "key" | "colon" | "comma" = "value";
  private justOpened = false;
  private piece: {held: Uint8Array[]; size: number; line: number; bare: boolean} | null = null;
  private blanks = 0;
  private pieces = 0;
  private depth = 0;
  private inString = false;
  private escaped = false;

  constructor(
    private name: string,
    private enter: Enter
  ) {}

  *push(chunk: Uint8Array): Generator<Piece> {
    checkBlanks(this.blanks, this.pieces, this.name);
    for (let i = 0; i < chunk.length;) {
      if (!this.piece) {
        if (this.punctuation(chunk[i])) i++;
        continue;
      }
      const {piece} = this;
      const end = piece.bare ? bareEnd(chunk, i) : this.valueEnd(chunk, i);
      piece.held.push(chunk.subarray(i, end < 0 ? chunk.length : end));
      checkRecordSize((piece.size += piece.held.at(-1)!.length), this.place(piece.line));
      if (end < 0) return;
      i = end;
      this.piece = null;
      this.pieces++;
      const bytes = concat(piece.held);
      if (this.expects === "key") {
        this.path[this.path.length - 1] = parseJson(decode(bytes, this.place())) as string;
        this.expects = "colon";
      } else {
        const path = [...this.path];
        this.afterValue();
        yield {path, line: piece.line, lastLine: this.line, bytes};
      }
    }
  }

  /** Throws unless the text has ended between top-level values. */
  end(): void {
    if (this.piece?.bare && !this.closers.length) throw this.unexpected(this.piece.held[0][0]);
    if (this.piece || this.closers.length) throw this.cutOff();
  }

  cutOff(): CutOff {
    return new CutOff(this.place(this.piece?.line));
  }

  /** Takes one byte between pieces. False if it starts a piece, which then has to read it. */
  private punctuation(byte: number): boolean {
    if (byte === NEWLINE) this.line++;
    if (isSpace(byte)) this.blanks++;
    // Files joined end to end keep their byte-order marks.
    if (isSpace(byte) || (!this.closers.length && (byte === 0xef || byte === 0xbb || byte === 0xbf))) return true;
    const {justOpened, expects, closers, path} = this;
    this.justOpened = false;
    if (byte === closers.at(-1) && (justOpened || expects === "comma")) {
      closers.pop();
      path.pop();
      this.afterValue();
    } else if (expects === "comma" && byte === COMMA) {
      const inArray = closers.at(-1) === CLOSE_ARRAY;
      if (inArray) (path[path.length - 1] as number)++;
      this.expects = inArray ? "value" : "key";
    } else if (expects === "colon" && byte === COLON) {
      this.expects = "value";
    } else if (expects === "value" && isOpener(byte) && this.enter(path, byte === OPEN_ARRAY)) {
      if (closers.push(byte + 2) > LIMITS.nesting) throw tooDeep(this.place());
      path.push(0);
      this.expects = byte === OPEN_ARRAY ? "value" : "key";
      this.justOpened = true;
    } else if (expects === "value" ? !endsBare(byte) : expects === "key" && byte === QUOTE) {
      this.piece = {held: [], size: 0, line: this.line, bare: byte !== QUOTE && !isOpener(byte)};
      return false;
    } else throw this.unexpected(byte);
    return true;
  }

  private afterValue(): void {
    this.expects = this.closers.length ? "comma" : "value";
    if (!this.closers.length) (this.path[0] as number)++;
  }

  /** The place after the string, array or object in progress, or −1 if it goes on past this chunk. */
  private valueEnd(chunk: Uint8Array, start: number): number {
    let {depth, inString, escaped} = this;
    let end = -1;
    for (let i = start; i < chunk.length && end < 0; i++) {
      const byte = chunk[i];
      if (inString) {
        if (escaped) escaped = false;
        else if (byte === SLASH) escaped = true;
        else if (byte === QUOTE) {
          inString = false;
          if (depth === 0) end = i + 1;
        } else if (byte === NEWLINE) throw this.invalid("a text in quotes is not closed on this line");
      } else if (byte === QUOTE) inString = true;
      else if (byte === NEWLINE) this.line++;
      else if (isOpener(byte)) {
        if (++depth > LIMITS.nesting) throw tooDeep(this.place());
      } else if ((byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) && --depth === 0) end = i + 1;
    }
    Object.assign(this, {depth, inString, escaped});
    return end;
  }

  private unexpected(byte: number): Refusal {
    return this.invalid(`${quote(String.fromCharCode(byte))} is out of place`);
  }

  private invalid(cause: string): Refusal {
    return new Refusal(`This is not valid JSON: ${cause}.`, "Mend or delete this record.", this.place());
  }

  private place(line = this.line): string {
    return `${this.name}, line ${line}`;
  }
}

function isSpace(byte: number): boolean {
  return byte === 32 || byte === NEWLINE || byte === 13 || byte === 9;
}

function isOpener(byte: number): boolean {
  return byte === OPEN_ARRAY || byte === OPEN_OBJECT;
}

function endsBare(byte: number): boolean {
  return isSpace(byte) || byte === COMMA || byte === COLON || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT;
}

function bareEnd(chunk: Uint8Array, start: number): number {
  for (let i = start; i < chunk.length; i++) if (endsBare(chunk[i])) return i;
  return -1;
}

/** The members of one JSON object, each as it is written. */
export function memberTexts(json: string): Map<string, string> {
  const pieces = new JsonSplitter("", (path) => path.length === 1).push(new TextEncoder().encode(json));
  return new Map([...pieces].map(({path, bytes}) => [path[1] as string, decode(bytes)]));
}
