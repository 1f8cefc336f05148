// All that the first release stored or exported opens whole.

import { expect, test } from "vitest";
import { sample, workbench } from "./bench";

const [project] = sample("library.json").projects;

/** Saves the open work anew, and returns the project as it is stored. */
async function savedAgain(it) {
  await it.click("Save");
  await it.sees("Saved in the library");
  return Object.values((await it.shelve({})).projects)
    .sort((a, b) => a.saved.localeCompare(b.saved))
    .at(-1);
}

async function expectWhole(it, record = project) {
  await it.click("Pause");
  const { seconds, ...work } = (await savedAgain(it)).work;
  const { seconds: before, ...expected } = record.work;
  expect(work).toMatchObject(expected);
  expect(seconds).toBeGreaterThanOrEqual(before);
}

test.each(["utf8", "utf16le", "latin1"])("a library file, saved as %s", async (encoding) => {
  const it = await workbench();
  await it.space("Library");
  const text = (encoding === "latin1" ? "" : "\ufeff") + JSON.stringify(sample("library.json"));
  const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text, encoding) };
  await it.field("Import a library").setInputFiles({ ...file, buffer: file.buffer.subarray(0, 200) });
  await it.sees("Cannot import mine.json: it is not whole JSON");
  await it.field("Import a library").setInputFiles(file);
  expect(await it.field("Tags, with commas").inputValue()).toBe("tiny, draft");
  await it.click("Open Café");
  await expectWhole(it);
});

test("a project in the database", async () => {
  const it = await workbench();
  await it.shelve({ projects: sample("database.json").projects });
  await it.space("Library");
  await it.click("Open Café");
  await expectWhole(it);
  expect(Object.values((await it.shelve({})).projects)).toMatchObject([{ id: project.id, tags: project.tags }]);
});

test("an autosave", async () => {
  const it = await workbench();
  await it.shelve({ autosaves: sample("database.json").autosaves });
  await it.page.reload();
  await it.click("Restore");
  await expectWhole(it, Object.values(sample("database.json").autosaves)[0]);
});

test("a share link", async () => {
  const it = await workbench();
  const { fragment, puzzle } = sample("share.json");
  await it.page.goto(it.site.url + fragment);
  await it.sees("Café");
  await it.click("Export");
  await it.field("Include progress").check();
  await it.choose("Format", "json");
  expect(JSON.parse(await it.field("Exported text").inputValue())).toEqual(puzzle);
});

test("preferences, while those of a later release are left alone", async () => {
  const it = await workbench();
  const store = async (record) => {
    await it.page.evaluate((text) => localStorage.setItem("levelwright-workbench", text), JSON.stringify(record));
    await it.page.reload();
  };
  await store(sample("preferences.json"));
  await it.sees("125%");
  expect(await it.field("Check as I set").isChecked()).toBe(true);
  await it.space("Play");
  await it.unfold("Options");
  expect(await it.field("Notes read aloud").inputValue()).toBe("counts");
  const switches = await it.page.getByRole("checkbox").evaluateAll((all) => all.map((box) => box.checked));
  expect(switches).toEqual([false, false, false, true, true]);

  await store({ format: 2, zoom: 200 });
  await it.click("Zoom in");
  await it.sees("125%");
  expect(await it.page.evaluate(() => localStorage["levelwright-workbench"])).toBe('{"format":2,"zoom":200}');
});
