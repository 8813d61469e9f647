// Test files share a process and its modules, so each leaves them as it found them.
import {afterAll, vi} from "vitest";
import {removeScratch} from "./scratch.js";

afterAll(() => {
  vi.restoreAllMocks().unstubAllEnvs().useRealTimers();
  removeScratch();
});
