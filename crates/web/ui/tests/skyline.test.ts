// The grid's controls, on a board small enough to reason about.

import { expect, test } from "vitest";
import { onLevel, toLastStage } from "./support/hands";
import { levelsOf, PHONE, visit } from "./support/player";
import { witness } from "./support/site";

const [level] = levelsOf("skyline");

/** These sixteen clues leave two solutions. */
const TWO_WAYS = {
  size: 4,
  regions: "none",
  rules: Object.entries({ top: "4221", left: "4221", bottom: "1224", right: "1224" }).flatMap(([side, counts]) =>
    [...counts].map((count, at) => ({ type: "skyscraper", side, line: at + 1, count: Number(count) })),
  ),
};
const movesOf = (rows) =>
  rows.split(" ").flatMap((row, r) => [...row].map((digit, c) => `r${r + 1}c${c + 1}=${digit}`));

const onBoard = (board, options) => onLevel("skyline", { board }, options);

test("the tutorial comes once, and shows what a clue sees", async () => {
  const { page, openLevel, button, sees, stored } = await visit({ tutorial: true });
  await openLevel("skyline", level);
  await button("Next").click();
  await expect.poll(() => page.locator(".lot small").allTextContents()).toEqual(["seen", "hidden", "seen", "hidden"]);
  await button("Next").click();
  await button("Next").click();
  await sees("It sees 1 tower now");
  await button("seen 4").click();
  await button("hidden 1").click();
  await sees("It sees 4 towers now");
  await button("seen 1").click();
  await button("seen 2").click();
  await sees("That's it!");
  await button("Play").click();
  await expect.poll(async () => (await stored()).settings?.tutorialSeen).toBe(true);
  await page.reload();
  await page.getByRole("grid").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("the rules judge the win: both solutions of an ambiguous board are accepted", async () => {
  const { page, play, result, button } = await onBoard({ ...TWO_WAYS, solution: ["1234", "2143", "3412", "4321"] });
  for (const rows of ["1234 2413 3142 4321", "1234 2143 3412 4321"]) {
    await play(movesOf(rows));
    expect(await result()).toMatch(/^[1-3] of 3/);
    await page.getByRole("img", { name: "Your city" }).waitFor();
    await button("Replay").click();
  }
});

test("clues are met and broken, and conflicts are marked and explained", async () => {
  const { page, play, label, sees, cell } = await onBoard(TWO_WAYS);
  const clue = (words) => page.getByRole("button", { name: words });
  await play(movesOf("1234"));
  await clue("Row 1 must show 4 towers from the left. It does.").locator(".met .icon-check").waitFor();
  await play(["r2c1=4"]);
  await clue("Row 2 must show 2 towers from the left. It cannot").locator(".broken .icon-close").waitFor();
  await sees("Column 1 sees 2, clue says 4");
  await play(["r2c1=0", "r3c2=2"]);
  await sees("Column 2 repeats 2");
  expect(await label("r1c2")).toContain("in conflict");
  expect(await cell("r1c2").getAttribute("class")).toContain("matching");
  await clue("Row 1 must show 1 tower from the right").click();
  await expect.poll(() => page.locator(".cell.seen").count()).toBe(1);
});

test("the keyboard alone enters, pencils, erases, undoes and redoes", async () => {
  const { page, label, button } = await onBoard(TWO_WAYS);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const reads = (cell, words) => expect.poll(() => label(cell)).toMatch(words);
  await press("ArrowRight", "Shift+Digit2", "Shift+Digit3", "ArrowDown", "ArrowRight", "p", "2", "p");
  await reads("r1c2", "pencil marks 2 3");
  await press("ArrowUp", "End", "2", "9");
  await reads("r1c4", "column 4, 2");
  await reads("r1c2", "pencil marks 3");
  await press("ArrowDown", "Home", "1", "Backspace");
  await reads("r2c1", "empty");
  await reads("r2c3", "pencil marks 2");
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toMatch("Row 2, column 1");
  await press("Control+z", "Control+z", "Control+z");
  await reads("r1c2", "pencil marks 2 3");
  await press("Control+y");
  await reads("r1c4", "column 4, 2");
  await button("Reset").click();
  await reads("r1c4", "empty");
  await press("Control+z");
  await reads("r1c4", "column 4, 2");
});

test("a long press on the pad makes a pencil mark", async () => {
  const { page, context, cell, label } = await onBoard(TWO_WAYS, PHONE);
  expect(await page.locator("[data-digit]").count()).toBe(4);
  await cell("r2c2").tap();
  const { x, y } = await page.locator('[data-digit="3"]').boundingBox();
  const finger = await context.newCDPSession(page);
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
  await expect.poll(() => label("r2c2")).toMatch("pencil marks 3");
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator('[data-digit="1"]').click({ button: "right" });
  await expect.poll(() => label("r2c2")).toMatch("empty, pencil marks 1 3");
});

test("after a legal but wrong digit, Check rewinds to the last solvable position", async () => {
  const { page, play, button, sees, label } = await onBoard(TWO_WAYS);
  await play(["r1c1=1"]);
  await button("Check").click();
  await sees("can still be won");
  await play(["r2c3=2", "r4c4=1"]);
  await button("Check").click();
  await button("Rewind 2 steps").waitFor();
  expect(await page.locator("[aria-invalid=true]").count()).toBe(0);
  await button("Rewind 2 steps").click();
  await expect.poll(() => label("r2c3")).toMatch("empty");
  expect(await label("r1c1")).toMatch("column 1, 1");

  await button("Settings").click();
  await page.getByLabel("Warn of wrong digits").check();
  await button("Close").click();
  await play(["r2c3=2"]);
  await button("Rewind 1 step").waitFor();
});

test("a hint comes in stages, places a right digit and costs a star", async () => {
  const { page, openLevel, button, play, result, label, sees } = await visit();
  const line = witness("skyline", level.id);
  await openLevel("skyline", level);
  await button("Hint").click();
  await button("Name the idea").waitFor();
  expect(await page.locator(".effect, .ghost").count()).toBe(0);
  expect(await page.locator(".in-area").count()).toBeGreaterThan(0);
  await toLastStage({ page, button });
  await button("Place it").click();
  await page.locator(".lesson").waitFor({ state: "detached" });
  const [, row, column, digit] = /Row (\d), column (\d), (\d)/.exec(
    await page.getByRole("gridcell", { selected: true }).getAttribute("aria-label"),
  );
  expect(line).toContain(`r${row}c${column}=${digit}`);
  const left = [];
  for (const move of line) if ((await label(move)).includes("empty")) left.push(move);
  await play(left);
  expect(await result()).not.toBe("3 of 3 stars");
  await sees("1 hint");
});

test("the clock stops while the page is hidden or paused", async () => {
  const { page, context, button } = await onBoard(TWO_WAYS);
  await context.clock.pauseAt("2027-03-10T13:00:00Z");
  const seconds = async () => (await page.getByRole("timer").textContent()).split(":").reduce((m, s) => m * 60 + +s);
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const start = await seconds();
  await hide(true);
  await context.clock.runFor(30_000);
  await hide(false);
  await button("Pause").click();
  await button("Resume").waitFor();
  expect(await page.getByRole("grid").count()).toBe(0);
  await context.clock.runFor(30_000);
  await button("Resume").click();
  await page.getByRole("grid").waitFor();
  await context.clock.runFor(10_000);
  expect([9, 10, 11]).toContain((await seconds()) - start);
});

test("sounds play until they are muted", async () => {
  const prepare = ({ context }) =>
    context.addInitScript(() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => window.notes++;
      OscillatorNode.prototype.stop = () => {};
    });
  const { page, play, button, label } = await onBoard(TWO_WAYS, { prepare });
  await play(["r1c1=1"]);
  await button("Mute").click();
  const heard = await page.evaluate("notes");
  await play(["r1c2=2"]);
  await expect.poll(() => label("r1c2")).toMatch("column 2, 2");
  expect(heard).toBeGreaterThan(0);
  expect(await page.evaluate("notes")).toBe(heard);
});
