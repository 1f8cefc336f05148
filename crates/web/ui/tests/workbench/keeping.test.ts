// The workbench loses no work: not to a reload, a closed connection, a double click or a second tab.

import { expect, test } from "vitest";
import { flakyStorage } from "../support/hands";
import { benchOf, SMALL, workbench } from "./bench";

const titled = (title) => ({ ...SMALL, metadata: { title } });
const titles = (it) => it.page.locator(".wb-card h2").allTextContents();
const spaceOf = (it) => it.page.locator('nav [aria-current="true"]').textContent();

async function anotherTab(it) {
  const other = benchOf(await it.newTab());
  await other.open("workbench");
  await other.sees("Autosave: ready");
  return other;
}

test("five digits typed just before a reload are all there", async () => {
  const it = await workbench();
  await it.type("r1c1", ...[..."12345"].flatMap((digit) => [digit, "ArrowRight"]));
  await it.page.reload();
  await it.click("Restore");
  expect((await it.exported("json")).givens[0]).toBe("12345....");
});

test("a closed connection is opened again, and a reload returns to the saved project", async () => {
  const it = await workbench({ prepare: flakyStorage });
  await it.load(titled("Kept"));
  await it.sees("Autosave: saved");
  expect(await it.page.evaluate("closeConnections()")).toBeGreaterThan(0);
  await it.type("r1c2", "2");
  await it.click("Save");
  await it.sees("Autosave: ready");
  expect(await it.page.evaluate("askedToPersist")).toBe(true);
  const timer = it.page.getByRole("timer");
  const timeSaved = await timer.textContent();
  await expect.poll(() => timer.textContent(), { timeout: 10_000 }).not.toBe(timeSaved);
  const timeLeft = await timer.textContent();
  await it.page.reload();
  await it.sees("Kept");
  expect((await timer.textContent()) >= timeLeft).toBe(true);
  await it.click("Reset time");
  await it.click("Pause");
  const stored = async () => Object.values((await it.shelve({})).projects)[0].work.seconds;
  await expect.poll(stored).toBe(Number((await timer.textContent()).split(":")[1]));
  await it.click("Resume");
  expect([await spaceOf(it), await it.label("r1c2")]).toEqual(["Play", expect.stringMatching("column 2, 2,")]);
  await it.page.evaluate("isFull = true");
  await it.click("Save");
  await it.sees("kept only until the tab closes");
  await it.page.evaluate("isFull = false");
  await it.gone("storage is full");
  await it.click("Save");
  await it.sees("Saved in the library");
  expect(Object.keys((await it.shelve({})).projects)).toHaveLength(1);
});

test("a double click on Save, or Ctrl S twice, makes one project, and Enter saves its tags", async () => {
  const it = await workbench();
  await it.load(titled("Clicked"));
  await it.button("Save").dblclick();
  await it.sees("Autosave: ready");
  await it.load(titled("Keyed"));
  await it.keys("Control+s", "Control+s");
  await it.sees("Autosave: ready");
  await it.space("Library");
  await expect.poll(() => titles(it)).toEqual(["Keyed", "Clicked"]);
  await it.field("Tags, with commas").first().fill("draft");
  await it.keys("Enter");
  await it.sees("Tags saved");
  expect(Object.values((await it.shelve({})).projects).flatMap(({ tags }) => tags)).toEqual(["draft"]);
});

test("a double click discards one solve, which can be brought back now or after a reload", async () => {
  const it = await workbench();
  for (const title of ["First", "Second", "Third"]) {
    await it.load(titled(title));
    await it.type("r1c2", "2");
  }
  await it.click("New");
  await it.button("Discard").dblclick();
  await it.sees(/Unsaved work: Second, .* 1 more/);
  await it.click("Undo the discard");
  await it.sees(/Unsaved work: Third, .* 2 more/);
  await it.space("Library");
  await it.unfold("Unsaved work (3)");
  await it.button("Discard Second").dblclick();
  await it.sees("Unsaved work (2)");
  await it.page.reload();
  await it.space("Library");
  await it.unfold("Deleted (1)");
  await it.click("Bring back Second");
  await it.unfold("Unsaved work (3)");
  await it.click("Restore Second");
  expect(await it.label("r1c2")).toMatch("column 2, 2,");
});

test("a deleted project comes back, until the bin is emptied", async () => {
  const it = await workbench();
  await it.load(titled("Spared"));
  await it.click("Save");
  await it.sees("Autosave: ready");
  await it.space("Library");
  await it.field("Select").check();
  for (const way of [["Bring back Spared"], ["Empty now", "Delete for good"]]) {
    await expect.poll(() => titles(it)).toEqual(["Spared"]);
    await it.click("Delete");
    await it.click("Move to Deleted");
    await expect.poll(() => titles(it)).toEqual([]);
    await it.unfold("Deleted (1)");
    for (const name of way) await it.click(name);
  }
  await it.sees("Deleted for good");
  expect((await it.shelve({})).projects).toEqual({});
});

test("a second tab is offered the first's work once that has closed, and returns to its hypothesis in Play", async () => {
  const first = await workbench();
  await first.load(titled("Live"));
  await first.type("r1c2", "2");
  await first.click("Start a hypothesis");
  await first.sees("Autosave: saved");
  const it = await anotherTab(first);
  expect(await it.button("Restore").count()).toBe(0);
  await first.page.close();
  await it.click("Restore");
  expect([await spaceOf(it), await it.label("r1c2")]).toEqual(["Play", expect.stringMatching("column 2, 2,")]);
  expect(await it.field("Playing on").inputValue()).toBe("1");
});

test("work left in Set is restored to Set, though it has been played", async () => {
  const it = await workbench();
  await it.load(titled("Half set"));
  await it.type("r1c2", "2");
  await it.space("Set");
  await it.click("New");
  await it.space("Library");
  await it.click("Restore");
  expect(await spaceOf(it)).toBe("Set");
});
