import { expect, test } from "vitest";
import { benchOf, SMALL, sample, workbench } from "./bench";

const titled = (title) => ({ ...SMALL, metadata: { title } });
const titles = (it) => it.page.locator(".wb-card h2").allTextContents();

test("work is recovered after its tab closes, and saving it replaces no project", async () => {
  const first = await workbench();
  await first.load(titled("Kept"));
  await first.click("Save");
  await first.sees("Saved in the library");
  await first.sees("Autosave: ready");
  await first.type("r1c2", "2");
  await first.sees("Autosave: saved");
  await first.page.close();

  const it = benchOf(await first.newTab());
  await it.open("workbench");
  await it.click("Restore");
  expect(await it.label("r1c2")).toMatch("column 2, 2,");
  await it.click("Undo");
  expect(await it.label("r1c2")).toMatch("empty");
  await it.click("Save");
  await it.sees("Saved in the library");
  await it.sees("Autosave: ready");
  await it.space("Library");
  await expect.poll(() => titles(it)).toEqual(["Kept", "Kept"]);
  await it.page.reload();
  await it.sees("Autosave: ready");
  expect(await it.button("Restore").count()).toBe(0);
});

test("Set's undo outlasts a save, and Ctrl S saves", async () => {
  const it = await workbench();
  await it.type("r1c1", "7", "ArrowRight", "8", "ArrowRight", "9", "Control+z", "Control+s");
  await it.sees("Saved in the library");
  await it.page.reload();
  await it.space("Library");
  await it.click("Open Untitled");
  await it.space("Set");
  await it.click("Redo");
  expect((await it.exported("json")).givens[0]).toBe("789......");
  await it.keys("Control+z", "Control+z");
  expect((await it.exported("json")).givens[0]).toBe("7........");
});

test("autosaves do not pile up: the newest 20 that differ are kept, and wait in the library", async () => {
  const it = await workbench();
  const [autosave] = Object.values(sample("database.json").autosaves);
  const slots = Array.from({ length: 30 }, (_, at) => {
    const puzzle = { ...autosave.work.puzzle, metadata: { title: `Draft ${Math.min(at, 27)}` } };
    return [`slot${at}`, { ...autosave, saved: `2027-01-01T00:00:${10 + at}Z`, work: { ...autosave.work, puzzle } }];
  });
  await it.shelve({ autosaves: Object.fromEntries(slots) });
  await it.page.reload();
  await it.sees("and 19 more in the library");
  const keptSlots = async () =>
    Object.entries((await it.shelve({})).autosaves).flatMap(([slot, { deleted }]) =>
      deleted ? [] : Number(slot.slice(4)),
    );
  await expect.poll(async () => (await keptSlots()).length).toBe(20);
  expect([Math.min(...(await keptSlots())), Math.max(...(await keptSlots()))]).toEqual([8, 29]);
  await it.click("Later");
  await it.button("Restore").waitFor({ state: "detached" });
  await it.space("Library");
  await it.sees("Deleted (8)");
  await it.unfold("Unsaved work (20)");
  await it.click("Restore Draft 12");
  expect((await it.exported("json")).metadata.title).toBe("Draft 12");
});

test("the library searches, tags, duplicates, deletes and travels in a file, and markup stays text", async () => {
  const it = await workbench();
  const markup = '<img src=x onerror="throw 1"></title><script>throw 2</script>';
  for (const title of ["Plain", markup]) {
    await it.load(titled(title));
    await it.click("Save");
    await it.sees("Saved in the library");
  }
  await it.click("Export");
  expect(String((await it.downloaded("SVG")).buffer)).not.toMatch(/<script|<img/);
  await it.click("Close");
  await it.space("Library");
  await expect.poll(() => titles(it)).toEqual([markup, "Plain"]);
  expect(await it.page.locator("img[src=x], main script").count()).toBe(0);
  await it.field("Tags, with commas").last().fill("Tiny, draft");
  await it.click("Save tags");
  await it.choose("Tag", "tiny");
  await it.field("Select").check();
  await it.click("Duplicate");
  await expect.poll(() => titles(it)).toEqual(["Plain (copy)", "Plain"]);
  await it.field("Search").fill("COPY draft");
  expect(await titles(it)).toEqual(["Plain (copy)"]);
  await it.field("Search").fill("");
  await it.choose("Completion", "solved");
  expect(await titles(it)).toEqual([]);
  await it.choose("Completion", "all");

  const file = await it.downloaded("Export the library");
  await it.click("Delete");
  await it.click("Move to Deleted");
  await expect.poll(() => titles(it)).toEqual(["Plain (copy)"]);
  const bring = (change) => {
    const library = JSON.parse(file.buffer);
    change(library);
    return it
      .field("Import a library")
      .setInputFiles({ ...file, buffer: Buffer.from(`\ufeff${JSON.stringify(library)}`) });
  };
  await bring((library) => Object.assign(library, { format: 2 }));
  await it.sees("from a later release");
  await bring((library) => Object.assign(library.projects[2].work.journal, { active: 7 }));
  await it.sees("Imported 1 project; 2 already here");
  await it.click("Open Plain");
  await it.sees("The history could not be read");
  expect(await it.label("r1c1")).toMatch("given, 1");
});

test.each([
  [
    "full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
  ],
  [
    "unavailable",
    () => {
      Object.defineProperty(window, "indexedDB", { value: undefined });
    },
  ],
])("a store that is %s is reported, and loses nothing that is open", async (fault, script) => {
  const it = await workbench({ tutorial: true, prepare: ({ context }) => context.addInitScript(script) });
  await it.type("r1c1", "7");
  await it.sees("Autosave: unavailable");
  await it.sees(`storage is ${fault}`);
  await it.click("Save");
  await it.space("Library");
  await it.sees("Kept only until this tab closes.");
  await it.click("New");
  await it.click("Restore");
  expect((await it.exported("json")).givens[0]).toBe("7........");
});
