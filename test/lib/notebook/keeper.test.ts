import {expect, test} from "vitest";
import {Keeper} from "../../../src/lib/notebook/keeper.js";

function setUp(files = {a: "one"}) {
  const store = {
    down: false,
    async read(name) {
      if (this.down) throw new Error("Down.");
      return files[name] ?? null;
    },
    async swap(name, {base, text}) {
      if ((await this.read(name)) !== base) return this.read(name);
      if (text === null) Reflect.deleteProperty(files, name);
      else files[name] = text;
      return text;
    }
  };
  return {files, store, open: (base = files.a) => new Keeper(store, {name: "a", text: base ?? "new", base})};
}

test("a copy with no changes follows the stored one", async () => {
  const {files, open} = setUp();
  const keeper = open();
  files.a = "two";
  await keeper.sync();
  expect([keeper.text, keeper.state.is]).toEqual(["two", "saved"]);
});

test.each([
  ["mine", {a: "mine"}, "mine"],
  ["theirs", {a: "theirs"}, "theirs"],
  ["both", {a: "theirs", "a-2": "mine"}, "mine"]
])("two changes wait for a choice: %s", async (keep, after, text) => {
  const {files, open} = setUp();
  const keeper = open();
  keeper.edit("mine");
  files.a = "theirs";
  await keeper.sync();
  expect([files.a, keeper.text, keeper.state.is]).toEqual(["theirs", "mine", "conflict"]);
  await keeper.resolve(keep);
  expect([files, keeper.text, keeper.state.is]).toEqual([after, text, "saved"]);
});

test("what is typed during a save, or while the store is down, is not called saved", async () => {
  const {files, store, open} = setUp();
  const keeper = open();
  keeper.edit("two");
  const saving = keeper.sync();
  await Promise.resolve();
  keeper.edit("three");
  await saving;
  expect([files.a, keeper.state.is]).toEqual(["two", "saving"]);
  store.down = true;
  await keeper.sync();
  expect(keeper.state).toEqual({is: "failed", why: "Down."});
  store.down = false;
  await keeper.sync();
  expect([files.a, keeper.state.is]).toEqual(["three", "saved"]);
});

test("a draft is stored once it is edited, and neither it nor a new name replaces another notebook", async () => {
  const {files, open} = setUp();
  const keeper = open(null);
  await keeper.sync();
  expect(files).toEqual({a: "one"});
  keeper.edit("mine");
  await keeper.sync();
  await expect(keeper.rename("a")).rejects.toThrow("already a notebook named a");
  await keeper.rename("b");
  expect(files).toEqual({a: "one", b: "mine"});
  files.b = "theirs";
  await expect(keeper.remove()).rejects.toThrow("changed elsewhere");
});
