import {defineConfig} from "vitest/config";

/** These replace a module, or need a document of their own. */
const APART = ["test/components/**/*.test.ts", "test/loaders/sampling/{sample,long-request}.test.ts"];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {name: "browser", include: ["test/browser/*.test.ts"], globalSetup: "test/support/build-once.ts"}
      },
      {extends: true, test: {name: "apart", include: APART, isolate: true}},
      {extends: true, test: {name: "rest", include: ["test/**/*.test.ts"], exclude: ["test/browser/**", ...APART]}}
    ],
    // Importing the library anew for each file would take a tenth of the time.
    isolate: false,
    setupFiles: "test/support/each-file.ts",
    // Browser tests spend much of their time waiting, so every core gets a worker.
    maxWorkers: "100%",
    // Generous, because these only catch a hang: speed is measured by `npm run bench`, never by a test.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    // Rarely, and for no known cause, a page stalls as it loads. `settled` prints what it waited for. No other failure is retried.
    retry: {count: 1, condition: /^The page never settled/}
  }
});
