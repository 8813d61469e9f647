export interface Section {
  start: number;
  end: number;
  /** Whether it is thinking, and if so whether that was ever closed. The markers are in no section. */
  thinking: false | "closed" | "open";
}

export interface Marker {
  start: number;
  end: number;
  opens: boolean;
}

/** The markers that open thinking only at the start of a response. */
const AT_START = /^\s{0,8}(?:◁think▷|(?:assistant)?analysis(?![\s,.:：;_=(*-]|$))/;

/** What opens a model's thinking, and what closes it. */
const MARKERS: [open: RegExp, close: RegExp][] = [
  [/<(?:think|thinking|thought|reasoning|seed:think)>/, /<\/(?:think|thinking|thought|reasoning|seed:think)>/],
  [/<\|(?:begin_of_thought|START_THINKING)\|>/, /<\|(?:end_of_thought|END_THINKING)\|>/],
  [/<\|im_start\|>think/, /<\|im_start\|>answer/],
  [/<\|channel>thought/, /<channel\|>/],
  [/\[THINK\]/, /\[\/THINK\]/],
  // The channels of gpt-oss. Without their special tokens they leave `analysis` and `assistantfinal`.
  [
    /(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)(?:<\|message\|>)?/,
    /(?:<\|end\|>)?(?:<\|start\|>assistant)?<\|channel\|>final[^\n]{0,30}?<\|message\|>/
  ],
  [AT_START, /◁\/think▷|assistantfinal/]
];

const side = (place: 0 | 1): string => MARKERS.map((pair) => pair[place].source).join("|");
const MARKER = new RegExp(`(${side(0)})|${side(1)}`, "iy");

/**
 * Something rare that every marker has, and how far from the marker's start it may be. Looking for these is many times
 * faster than looking for the markers.
 */
const CLUES: [clue: string, offsets: number[]][] = [
  ["<", [0]],
  ["◁", [0]],
  ["K]", [5, 6]],
  ["final", [9]]
];

const TAG = /<(?:[|｜]|\/?[a-z_:]{1,16}\|?>)/iy;

/** A quick test that the text has no tag of any kind, and no other marker that opens thinking. */
export function isUnmarked(text: string): boolean {
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) {
    TAG.lastIndex = at;
    if (TAG.test(text)) return false;
  }
  return !text.includes("K]") && !AT_START.test(text);
}

/** The places where thinking opens or closes, in order. */
export function thinkingMarkers(text: string): Marker[] {
  const starts = AT_START.test(text) ? [0] : [];
  for (const [clue, offsets] of CLUES) {
    for (let at = text.indexOf(clue); at >= 0; at = text.indexOf(clue, at + 1)) {
      for (const offset of offsets) if (at >= offset) starts.push(at - offset);
    }
  }
  const markers: Marker[] = [];
  let end = 0;
  for (const start of starts.sort((a, b) => a - b)) {
    MARKER.lastIndex = start;
    const match = start < end ? null : MARKER.exec(text);
    if (!match) continue;
    end = MARKER.lastIndex;
    markers.push({start, end, opens: match[1] !== undefined});
  }
  return markers;
}

/** A response cut at its markers. A chat template often holds the opening one, so a lone closing one counts. */
export function thinkingSections(text: string): Section[] {
  const sections: Section[] = [];
  const add = (start: number, end: number, thinking: Section["thinking"]) => {
    if (text.slice(start, end).trim()) sections.push({start, end, thinking});
  };
  let [start, inside] = [0, false];
  for (const marker of thinkingMarkers(text)) {
    if (marker.opens ? inside : !inside && start > 0) continue;
    add(start, marker.start, !marker.opens && "closed");
    [start, inside] = [marker.end, marker.opens];
  }
  add(start, text.length, inside && "open");
  return sections;
}
