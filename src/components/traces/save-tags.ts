import {html} from "htl";
import {TAGS_PATH, type Tag} from "../../lib/model/tag.js";
import {list} from "../ui/format.js";
import {isDropped, pageLink} from "../ui/links.js";
import {sendToStudy} from "../ui/served.js";

/** Declares tags in study.yaml, and says what came of it. Where a page cannot, it gives the lines to add. */
export async function saveTags(tags: Record<string, Tag>): Promise<HTMLElement> {
  const names = Object.keys(tags);
  try {
    if (await sendToStudy(TAGS_PATH, {tags})) {
      const href = pageLink("behaviours", {behaviour: names[0]});
      return html`<p role="status">Saved in study.yaml. <a href=${href}>See ${list(names)} by run</a></p>`;
    }
  } catch (error) {
    return html`<p role="alert" class="notice">${(error as Error).message}</p>`;
  }
  // JSON is YAML too, and needs no other quoting.
  const entry = (tag: Tag) => Object.entries(tag).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const lines = names.map((name) => `  ${JSON.stringify(name)}: {${entry(tags[name]).join(", ")}}`);
  const how = isDropped()
    ? "Dropped dumps have no study.yaml. Make a study of them with passk add, and add this to its study.yaml:"
    : "A published site cannot change its study. Add this to study.yaml, and build the site again:";
  return html`<div role="status">
    <p>${how}</p>
    <pre tabindex="0">${["tags:", ...lines].join("\n")}</pre>
  </div>`;
}
