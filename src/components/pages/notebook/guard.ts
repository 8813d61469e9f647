// Notices a notebook that hung its tab. A flag is stored while cells run, and a page that hangs cannot take it down.
import {browserStorage, tryToStore} from "../../ui/storage.js";

export interface Guard {
  /** Whether the last page that ran this notebook never came back from it. */
  hung: boolean;
  run<T>(work: () => T | Promise<T>): Promise<T>;
}

export function loopGuard(key: () => string): Guard {
  let [running, raised] = [0, null as string | null];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stored: Promise<unknown> = Promise.resolve();

  function raise(): void {
    raised = key();
    // The browser hands the flag on only once this task has ended.
    stored = new Promise((done) => setTimeout(done));
    tryToStore(raised, "");
  }

  function lower(): void {
    if (raised !== null) browserStorage()?.removeItem(raised);
    raised = null;
  }

  addEventListener("pagehide", lower);
  return {
    hung: browserStorage()?.getItem(key()) === "",
    async run(work) {
      clearTimeout(timer);
      if (raised === null) raise();
      running++;
      try {
        await stored;
        return await work();
      } finally {
        if (--running === 0) timer = setTimeout(lower, 30);
      }
    }
  };
}
