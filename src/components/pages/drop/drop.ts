import {html} from "htl";
import type {Preview} from "../../../lib/dumps/preview.js";
import {sortOutSideFiles} from "../../../lib/dumps/side-files.js";
import {callWorker} from "../../ui/worker-calls.js";
import {count, list as namesOf, plural} from "../../ui/format.js";
import {dropZone, type Dropped} from "./drop-zone.js";
import {likelyBase, MOST_BYTES, runName, type Entry} from "./entries.js";
import {entryCard, refusalView, type Card} from "./entry-card.js";
import {storedReport} from "./stored-report.js";
import type {BuildJob, OverlapJob, PreviewJob} from "./worker.js";

/** From dropped files, through a preview of each, to a report in this browser's storage. */
export function dropPage(): HTMLElement {
  const blobs = new Map<string, Blob>();
  const cards = new Map<Entry, Card>();
  const workerUrl = import.meta.resolve("./worker.js");
  let reader: ((job: PreviewJob | OverlapJob) => Promise<unknown>) | undefined;
  /** The paths of the latest drop, until it has been compared with those before it. */
  let latest = new Set<string>();
  let queue = Promise.resolve();
  let chosenBase: string | undefined;

  const [message, list, outcome] = [0, 1, 2].map(() => html<HTMLElement>`<div></div>`);
  const base = html<HTMLSelectElement>`<select
    aria-label="Base run"
    onchange=${() => (chosenBase = base.value)}
  ></select>`;
  const regrade = html<HTMLInputElement>`<input type="checkbox" />`;
  const make = html<HTMLButtonElement>`<button type="button" class="primary" onclick=${build}>Make the report</button>`;
  const hint = html<HTMLElement>`<p class="small muted" role="status"></p>`;
  const form = html<HTMLFieldSetElement>`<fieldset class="drop-form" hidden>
    <h2>Check what was found</h2>
    ${list}
    <div class="controls">
      <label class="field"><span>Base run, which the others are compared with</span>${base}</label>
      <label class="toggle">${regrade}Grade again, in place of the dumps’ verdicts</label>
      ${make}
    </div>
    ${hint}
  </fieldset>`;

  const isSet = ({preview, options}: Entry) => preview?.isProblemSet && !options.map;
  const place = (entry: Entry) => [...list.children].indexOf(cards.get(entry)!);
  const dumps = () => [...cards.keys()].filter((entry) => !isSet(entry)).sort((a, b) => place(a) - place(b));

  function receive(dropped: Dropped): void {
    if (form.disabled) return;
    const order = new Intl.Collator("en", {numeric: true});
    const files = new Map(dropped.sort(([a], [b]) => order.compare(a, b)));
    const found = files.size > 1 ? sortOutSideFiles([...files.keys()]) : {dumps: [...files.keys()], skipped: []};
    const held = new Set([...cards.keys()].map(({path}) => path));
    const sizes = [...found.dumps.map((path) => files.get(path)!), ...[...held].map((path) => blobs.get(path)!)];
    const bytes = sizes.reduce((sum, {size}) => sum + size, 0);
    if (bytes > MOST_BYTES) {
      const problem = `That makes ${count(Math.ceil(bytes / 1e6))} MB, and this page takes up to ${count(MOST_BYTES / 1e6)} MB.`;
      return message.replaceChildren(refusalView(`${problem}\nThe command, shown below, has no such limit.`));
    }
    message.replaceChildren(
      found.skipped.length
        ? html`<p class="small muted">
            Not read as dumps: ${plural(found.skipped.length, "side file")}, such as ${found.skipped[0]}.
          </p>`
        : ""
    );
    for (const path of found.skipped) blobs.set(path, files.get(path)!);
    // Two runs' files often have one name.
    const paths = found.dumps.map((path) => {
      let name = path;
      for (let copy = 2; held.has(name); copy++) name = `${path} (${copy})`;
      blobs.set(name, files.get(path)!);
      return name;
    });
    latest = new Set(held.size > 0 ? paths : []);
    for (const path of paths) add({path, run: runName(path, [...held, ...paths]), options: {}});
  }

  /** Dumps that have no problem in common with those before them are a new study, unless the visitor says otherwise. */
  async function setAsideUnrelated(): Promise<void> {
    if (latest.size === 0 || [...cards.keys()].some(({preview}) => !preview)) return;
    const drop = latest;
    const listsOf = (entries: Entry[]) => entries.flatMap(({preview}) => (preview?.list ? [preview.list] : []));
    const earlier = [...cards.keys()].filter(({path}) => !drop.has(path));
    const job = {earlier: listsOf(earlier), later: listsOf(dumps().filter(({path}) => drop.has(path)))};
    const unrelated = job.earlier.length > 0 && job.later.length > 0 && !(await reader?.(job).catch(() => true));
    if (drop !== latest) return;
    latest = new Set();
    if (!unrelated) return update();
    // A problem set may well be for the new dumps.
    const aside = earlier.filter((entry) => cards.has(entry) && !isSet(entry));
    aside.forEach(remove);
    const keep = (): void => {
      notice.remove();
      for (const entry of aside) add(entry);
    };
    const notice = html<HTMLElement>`<p class="notice" role="status">
      These dumps have no problem in common with ${namesOf([...new Set(aside.map(({path}) => path))])}, so they take
      their place.
      <button type="button" onclick=${keep}>Keep both</button>
    </p>`;
    message.append(notice);
  }

  function add(entry: Entry, after?: Entry): void {
    const card = entryCard(entry, {
      rename: update,
      reread: () => read(entry),
      copy: () => add({...structuredClone(entry), run: `${entry.run} 2`}, entry),
      remove: () => remove(entry)
    });
    cards.set(entry, card);
    if (after) cards.get(after)!.after(card);
    else list.append(card);
    read(entry);
  }

  function remove(entry: Entry): void {
    cards.get(entry)!.remove();
    cards.delete(entry);
    update();
  }

  /** The worker takes one file at a time. */
  function read(entry: Entry): void {
    entry.preview = undefined;
    cards.get(entry)!.refresh();
    update();
    const asked = JSON.stringify(entry.options);
    const isCurrent = () => cards.has(entry) && asked === JSON.stringify(entry.options);
    queue = queue.then(async () => {
      if (!isCurrent()) return;
      const {path, options} = entry;
      reader ??= callWorker(workerUrl);
      const preview = (await reader({blobs, path, options}).catch(failed)) as Preview;
      if (!isCurrent()) return;
      if (preview.runs) {
        const map = {...options.map, run: preview.runs.column};
        for (const run of preview.runs.values.toReversed())
          add({...entry, run, options: {...options, map, run}}, entry);
        return remove(entry);
      }
      entry.preview = preview;
      cards.get(entry)!.refresh();
      update();
    });
    queue = queue.then(setAsideUnrelated);
  }

  function update(): void {
    const entries = dumps();
    const runs = [...new Set(entries.map(({run}) => run))];
    const selected = runs.find((run) => run === chosenBase) ?? likelyBase(runs);
    base.replaceChildren(...runs.map((run) => new Option(run, run, false, run === selected)));
    const obstacles: [boolean, string][] = [
      [latest.size > 0 || entries.some(({preview}) => !preview), "Reading…"],
      [entries.some(({preview}) => preview?.refusal), "Mend or remove the files that are not ready."],
      [cards.size - entries.length > 1, "Keep one problem set."],
      [entries.length === 0, "Drop a dump of samples as well."],
      [runs.includes(""), "Give each run a name."]
    ];
    const obstacle = obstacles.find(([applies]) => applies)?.[1];
    const pooled = runs.length < entries.length ? " Files with the same run name are pooled." : "";
    hint.textContent =
      obstacle ?? `${plural(runs.length, "run")}.${pooled}${runs.length === 1 ? " Drop another to compare them." : ""}`;
    make.disabled = obstacle !== undefined;
    form.hidden = cards.size === 0;
  }

  async function build(): Promise<void> {
    const entries = dumps();
    const total = entries.reduce((sum, {preview}) => sum + preview!.samples, 0);
    const channel = new BroadcastChannel(`passk-drop-${Math.random()}`);
    const controller = new AbortController();
    const bar = html<HTMLProgressElement>`<progress max=${total} value="0" aria-label="Samples read"></progress>`;
    const said = html<HTMLElement>`<span role="status">Reading and grading ${plural(total, "sample")}…</span>`;
    const cancel = html<HTMLElement>`<button type="button" onclick=${() => controller.abort()}>Cancel</button>`;
    channel.onmessage = ({data}) => (bar.value = data);
    outcome.replaceChildren(html`<div class="panel actions" aria-busy="true">${bar}${said}${cancel}</div>`);
    form.disabled = true;
    cancel.focus();
    let result: HTMLElement;
    try {
      const notices = await callWorker<BuildJob, string[]>(
        workerUrl,
        controller.signal
      )({
        blobs,
        channel: channel.name,
        problems: [...cards.keys()].find(isSet)?.path,
        inputs: entries.map(({path, run, benchmark, options}) => ({
          ...{path, run, benchmark, regrade: regrade.checked},
          // A run's name picks no rows here: only the value that the preview was made with does.
          options: {run: undefined, ...options},
          role: run === base.value ? "base" : undefined
        }))
      });
      result = await storedReport(notices);
    } catch (error) {
      result = controller.signal.aborted ? await storedReport() : refusalView((error as Error).message);
    }
    controller.abort();
    channel.close();
    form.disabled = false;
    outcome.replaceChildren(result);
    (result.querySelector<HTMLElement>(".stored") ?? make).focus();
  }

  void storedReport().then((held) => outcome.firstChild ?? outcome.append(held));
  return html`<div class="drop">${dropZone(receive)}${message}${form}${outcome}</div>`;
}

function failed({message}: Error): Preview {
  return {columns: {}, available: [], notices: [], problems: 0, samples: 0, rows: [], refusal: message};
}
