// Nothing moves under a finger, and what a player needs is in view.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doubleTap, flakyStorage, inView, onLevel, phone, places } from "./support/hands";
import { levelsOf, visit } from "./support/player";
import { ROOT, shipped, witness } from "./support/site";

const SHOTS = join(ROOT, "target/screenshots");
const SCREENS = [
  [360, 640],
  [740, 360],
];
const variants = shipped("manifest.json")
  .games.find(({ id }) => id === "sudoku-variants")
  .packs.flatMap((pack) => shipped(pack).levels);
const isUnscrolled = (locator) => locator.evaluate((it) => it.scrollHeight <= it.clientHeight + 1);

test.each(SCREENS)("at %ix%i no card, warning or notice moves the board or the pad", async (width, height) => {
  const level = variants[20];
  const options = { ...phone(width, height), prepare: flakyStorage };
  const { page, play, button, sees } = await onLevel("sudoku-variants", { board: level.board }, options);
  mkdirSync(SHOTS, { recursive: true });
  await inView(page.locator(".desk"));
  const atFirst = await places(page);
  const holds = async (name, subject) => {
    await inView(subject);
    await inView(page.locator(".board"));
    await page.screenshot({ path: join(SHOTS, `${width}x${height}-${name}.png`) });
    expect(await places(page)).toEqual(atFirst);
  };
  await holds("rule", page.locator(".rules"));
  await button("Hint").tap();
  for (const stage of ["Name the idea", "Explain why", "Show the result"]) {
    await holds("hint", page.locator(".lesson"));
    await button(stage).click();
  }
  await holds("hint", page.locator(".effect"));
  await button("Close the hint").tap();
  const [first, ...rest] = witness("sudoku-variants", level.id);
  const neighbour = rest.find((move) => move.startsWith(first.slice(0, 2)));
  await play([first, neighbour.replace(/\d$/, first.at(-1))], "tap");
  await holds("conflict", page.locator(".coach.trouble"));
  await button("Settings").tap();
  await page.getByLabel("Warn of wrong digits").check();
  await button("Close").click();
  await holds("warning", button("Rewind 1 step"));
  await page.evaluate("isFull = true");
  await button("Undo").tap();
  await sees("cannot save");
  await holds("notice", page.locator(".notice"));
});

test.each(SCREENS)("at %ix%i the special rule of every kind of variant is in view, whole", async (width, height) => {
  const { page, store, openLevel } = await visit(phone(width, height));
  const kindsOf = ({ board }) => [board.size, ...new Set(board.rules?.map((rule) => rule.type))].join();
  const samples = [...new Map(variants.map((level) => [kindsOf(level), level])).values(), variants[10], variants[20]];
  await store({ "progress/sudoku-variants": { format: 1, openLevels: samples.map(({ id }) => id) } });
  for (const level of samples) {
    await openLevel("sudoku-variants", level);
    await inView(page.locator(".rules"));
    expect([kindsOf(level), await isUnscrolled(page.locator(".rules"))]).toEqual([kindsOf(level), true]);
  }
});

test.each([4, 7, 9, 12, 16])("the pad of size %i fits at 320 pixels", async (size) => {
  const { page } = await onLevel("sudoku", { board: { size, regions: "none" } }, phone(320, 568));
  const keys = await page.locator(".key, .tool").evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));
  expect(keys.filter(({ left, right, width }) => left < 0 || right > 320 || width < 24)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});

test.each(SCREENS)("at %ix%i Roll stays where it is", async (width, height) => {
  const { page, openLevel, play, button, sees } = await visit(phone(width, height));
  await openLevel("pig", levelsOf("pig")[0]);
  await inView(button("Roll"));
  const atFirst = await places(page);
  await play(["roll"], "tap");
  await button("Hint").tap();
  await sees("The shortest win");
  await inView(page.locator(".coach"));
  await page.screenshot({ path: join(SHOTS, `${width}x${height}-pig.png`) });
  expect(await places(page)).toEqual(atFirst);
});

test("a double tap on a level's tile opens it, and presses no light", async () => {
  const { page, open, link, button, sees } = await visit(phone(360, 640));
  await open(`play/lights-out/pack/${shipped("lights-out/pack-1.json").pack}`);
  await doubleTap(link("Level 1,"));
  await button("Hint").tap();
  await sees("The shortest win");
  expect(await page.locator(".chip").textContent()).toMatch(/^0 moves/);
});

test("quick taps either side of the gap between two keys press both", async () => {
  const { page, button, label } = await onLevel("sudoku", { board: { size: 9, regions: "boxes" } }, phone(360, 640));
  await button("Pencil").tap();
  await doubleTap(page.locator('[data-digit="1"]'), [0.85, 1.2]);
  await expect.poll(() => label("r1c1")).toMatch("pencil marks 1 2");
});
