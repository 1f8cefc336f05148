// A setter in Chromium, on top of the player's harness.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { visit } from "../support/player";
import { json, ROOT } from "../support/site";

export const example = (name) => json(join(ROOT, "examples/puzzles", `${name}.json`));
/** A record as the first release wrote it. These files never change. */
export const sample = (name) => json(join(import.meta.dirname, "format-1", name));
export const SMALL = { size: 4, regions: "boxes", givens: ["1...", "..2.", ".3..", "...4"] };
export const SIX = {
  size: 6,
  regions: "boxes",
  solution: ["123456", "456123", "231564", "564231", "312645", "645312"],
};

export async function workbench(options = {}) {
  const player = await visit({ now: null, ...options });
  await player.open("workbench");
  return benchOf(player);
}

export function benchOf(player) {
  const { page, button } = player;
  const grid = page.getByRole("grid", { name: "Puzzle" });
  const cell = (name) => {
    const [, row, column] = /r(\d+)c(\d+)/.exec(name);
    return page.locator(`[data-cell][aria-label^="Row ${row}, column ${column},"]`);
  };
  const field = (label) => page.getByLabel(label, { exact: true });
  const bench = {
    ...player,
    grid,
    cell,
    field,
    label: (name) => cell(name).getAttribute("aria-label"),
    click: (name) => button(name).click(),
    choose: (label, value) => field(label).selectOption(value),
    unfold: (title) => page.locator("summary", { hasText: title }).click(),
    space: (name) => page.getByRole("navigation").getByRole("button", { name }).click(),
    selected: () => grid.locator('[aria-selected="true"]').evaluateAll((all) => all.map((it) => +it.dataset.cell)),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async type(name, ...keys) {
      await cell(name).click();
      await bench.keys(...keys);
    },
    async drag(path) {
      await grid.scrollIntoViewIfNeeded();
      for (const [at, name] of path.split(" ").entries()) {
        const { x, y, width, height } = await cell(name).boundingBox();
        await page.mouse.move(x + width / 2, y + height / 2, { steps: at === 0 ? 1 : 3 });
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    /** Drags straight between two places, in cells from the grid's corner, with so many pointer moves. */
    async stroke(from, to, steps) {
      const { x, y, width } = await cell("r1c1").boundingBox();
      await page.mouse.move(x + from[0] * width, y + from[1] * width);
      await page.mouse.down();
      await page.mouse.move(x + to[0] * width, y + to[1] * width, { steps });
      await page.mouse.up();
    },
    gone: (text) => page.getByText(text).first().waitFor({ state: "hidden" }),
    async preview(puzzle) {
      await bench.click("Import");
      await page
        .getByRole("dialog")
        .getByRole("textbox")
        .fill(typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle));
    },
    async load(puzzle) {
      await bench.preview(puzzle);
      await bench.click("Open this puzzle");
    },
    async exported(format) {
      await bench.click("Export");
      await bench.choose("Format", format);
      const text = await field("Exported text").inputValue();
      await bench.click("Close");
      return format === "json" ? JSON.parse(text) : text;
    },
    async downloaded(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), bench.click(name)]);
      return {
        name: download.suggestedFilename(),
        buffer: readFileSync(await download.path()),
        mimeType: "text/plain",
      };
    },
    /** Takes one hint through all its stages from the keyboard, and applies it. */
    async takeHint(beforeApplying) {
      await button("Get a hint").press("Enter");
      await button("Name the technique").waitFor();
      await bench.keys("Enter", "Enter", "Enter");
      await beforeApplying?.();
      await button("Apply this step").press("Enter");
    },
    /** Writes records behind the workbench's back, by store and key, and returns all that is stored. */
    async shelve(records) {
      await bench.sees(/^Autosave: (ready|saved)/);
      return page.evaluate(async (records) => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const [database, all] = [await done(indexedDB.open("levelwright-workbench")), {}];
        for (const name of database.objectStoreNames) {
          const store = database.transaction(name, "readwrite").objectStore(name);
          for (const [key, value] of Object.entries(records[name] ?? {})) store.put(value, key);
          const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
          all[name] = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
        }
        database.close();
        return all;
      }, records);
    },
    isSolved: () => page.getByText("Solved!").isVisible(),
  };
  return bench;
}
