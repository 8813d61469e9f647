// @vitest-environment jsdom
import {afterEach, expect, it, vi} from "vitest";
import {LabelStore} from "../../../src/lib/labels/store.js";
import {ada, label} from "../report/review/fixtures.js";

const [one, two] = ["1", "2"].map((text) => label(ada, "p", text, "valid"));
const open = (options) => LabelStore.open({study: "s", storage: localStorage, remote: null, ...options});

function remote(writable = true) {
  const disk = [];
  return {
    disk,
    list: async () => ({events: [...disk], writable}),
    save: vi.fn(async (events) => void disk.push(...events))
  };
}

afterEach(() => {
  localStorage.clear();
  vi.useRealTimers();
});

it("keeps two tabs' labels, and each study's apart", async () => {
  const tabs = [await open(), await open()];
  tabs[0].add([one]);
  tabs[1].add([two]);
  expect((await open()).labels.size).toBe(2);
  expect((await open({study: "t"})).labels.size).toBe(0);
});

it("stores only what is new", async () => {
  const store = await open({published: [one]});
  expect([store.add([one, two, two]), store.add([two]), localStorage.length]).toEqual([1, 0, 1]);
});

it("holds a label until the server has it, and retries", async () => {
  vi.useFakeTimers();
  const server = remote();
  server.save.mockRejectedValueOnce(new Error("Down."));
  const store = await open({remote: server});
  store.add([one]);
  expect([store.status.unsaved, localStorage.length]).toEqual([1, 1]);
  await vi.advanceTimersByTimeAsync(0);
  expect(store.status).toMatchObject({unsaved: 1, atRisk: 0, error: "Down."});
  await vi.runAllTimersAsync();
  expect([store.status.unsaved, store.status.error, localStorage.length, server.disk]).toEqual([0, null, 0, [one]]);
});

it("falls back to the browser for a read-only study, and hands over once it can be written", async () => {
  const locked = remote(false);
  const store = await open({remote: locked});
  store.add([one]);
  expect(store.status).toMatchObject({place: "read-only", unsaved: 0, local: 1});
  expect(locked.save).not.toHaveBeenCalled();
  const server = remote();
  await open({remote: server});
  await vi.waitFor(() => expect(server.disk).toEqual([one]));
});

it("says so when storage is full", async () => {
  vi.useFakeTimers();
  vi.spyOn(Storage.prototype, "setItem").mockImplementationOnce(() => {
    throw new Error("Quota");
  });
  const store = await open();
  store.add([one]);
  expect(store.status).toMatchObject({unsaved: 1, atRisk: 1, error: expect.stringContaining("full")});
  await vi.runAllTimersAsync();
  expect(store.status).toMatchObject({unsaved: 0, error: null});
});

it("passes on what the server says of lines that it left out, until they are mended", async () => {
  let warning = "1 line was left out.";
  const store = await open({remote: {list: async () => ({events: [one], writable: true, warning})}});
  expect([store.labels.size, store.warning]).toEqual([1, "1 line was left out."]);
  warning = null;
  await store.refresh();
  expect(store.warning).toBe(null);
});
