import {defineConfig} from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      // These are many, and keep no state, so they need not each import the library anew.
      {extends: true, test: {name: "lib", include: ["test/lib/**/*.test.ts"], isolate: false}},
      {
        extends: true,
        test: {name: "browser", include: ["test/browser/*.test.ts"], globalSetup: "test/support/build-once.ts"}
      },
      {extends: true, test: {name: "rest", include: ["test/**/*.test.ts"], exclude: ["test/{lib,browser}/**"]}}
    ],
    // Browser tests spend much of their time waiting, so every core gets a worker.
    maxWorkers: "100%",
    // Generous, because these only catch a hang: speed is measured by `npm run bench`, never by a test.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    // Rarely, and for no known cause, a page stalls as it loads. `settled` prints what it waited for. No other failure is retried.
    retry: {count: 1, condition: /^The page never settled/}
  }
});
