// Every view keeps its state in the address, so that a reload or a shared link shows the same thing.

/** Null or undefined removes a parameter. */
export type Params = Record<string, string | number | boolean | readonly string[] | null | undefined>;

export function getParam(name: string): string | null {
  return query().get(name) ?? new URLSearchParams(location.hash.slice(1)).get(name);
}

/** A parameter that was set to a list. */
export function getList(name: string): string[] | null {
  const text = getParam(name);
  if (!text) return text === null ? null : [];
  return text.split(",").map((item) => item.replaceAll("%2C", ",").replaceAll("%25", "%"));
}

/** What removes these parameters. */
export function cleared(names: readonly string[]): Params {
  return Object.fromEntries(names.map((name) => [name, null]));
}

export function withParams(query: URLSearchParams, params: Params): URLSearchParams {
  const escape = (item: string) => item.replaceAll("%", "%25").replaceAll(",", "%2C");
  for (const [name, value] of Object.entries(params)) {
    if (value == null) query.delete(name);
    else query.set(name, typeof value === "object" ? value.map(escape).join() : String(value));
  }
  return query;
}

/**
 * Changes the address without loading it. With `push`, Back returns to the state before. While `dragging` it waits for
 * a pause, since each write takes several milliseconds of a frame.
 */
export function setParams(params: Params, {push = false, dragging = false} = {}): void {
  pending = withParams(query(), params);
  const hash = new URLSearchParams(location.hash.slice(1));
  const moved = Object.keys(params).filter((name) => hash.get(name));
  for (const name of moved) hash.delete(name);
  clearTimeout(timer);
  const now = Date.now();
  if (!dragging) writes = [...writes.filter((time) => now - time < 30_000), now];
  if (push || moved.length || (!dragging && writes.length < WRITES_ALLOWED))
    write(push, moved.length ? `${hash}` : undefined);
  else timer = setTimeout(() => write(false), 400);
  changes.dispatchEvent(new Event("change"));
}

/** For `Generators.observe`: the values of some parameters, now and whenever one changes, also by Back or Forward. */
export function watchParams(
  ...names: string[]
): (notify: (values: Record<string, string | null>) => void) => () => void {
  return (notify) => {
    let known: string | undefined;
    const check = () => {
      const values = Object.fromEntries(names.map((name) => [name, getParam(name)]));
      if (known === (known = JSON.stringify(values))) return;
      notify(values);
    };
    changes.addEventListener("change", check);
    check();
    return () => changes.removeEventListener("change", check);
  };
}

const changes = new EventTarget();

globalThis.addEventListener?.("popstate", () => {
  clearTimeout(timer);
  pending = null;
  changes.dispatchEvent(new Event("change"));
});

// Safari throws after 100 changes in 30 seconds, so a held key writes only when it pauses.
const WRITES_ALLOWED = 25;
let writes: number[] = [];
let pending: URLSearchParams | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

function query(): URLSearchParams {
  return pending ?? new URLSearchParams(location.search);
}

function write(push: boolean, hash = location.hash): void {
  const url = Object.assign(new URL(location.href), {search: `${query()}`.replaceAll("%2C", ","), hash});
  pending = null;
  history[push ? "pushState" : "replaceState"](null, "", url);
}
