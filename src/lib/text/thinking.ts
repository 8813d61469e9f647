export interface Section {
  start: number;
  end: number;
  /** Whether it is inside `<think>`, and if so whether that was ever closed. The tags are in no section. */
  thinking: false | "closed" | "open";
}

/** A response cut at its `<think>` tags. A chat template often holds the opening tag, so a lone closing one counts. */
export function thinkingSections(text: string): Section[] {
  const sections: Section[] = [];
  const add = (start: number, end: number, thinking: Section["thinking"]) => {
    if (text.slice(start, end).trim()) sections.push({start, end, thinking});
  };
  let [start, inside] = [0, false];
  for (const {0: tag, index} of text.matchAll(/<\/?think>/g)) {
    const closes = tag === "</think>";
    if (closes ? !inside && start > 0 : inside) continue;
    add(start, index, closes && "closed");
    [start, inside] = [index + tag.length, !closes];
  }
  add(start, text.length, inside && "open");
  return sections;
}
