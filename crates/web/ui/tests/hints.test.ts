// What a hint costs, and what it does about a mistake.

import { expect, test } from "vitest";
import { doubleTap, onLevel, phone, toLastStage } from "./support/hands";
import { levelsOf, visit } from "./support/player";
import { witness } from "./support/site";

const [tower] = levelsOf("skyline");
const [sudoku] = levelsOf("sudoku");
const spent = (page) => page.locator(".cost small").textContent();

test.each([
  ["Hint", "Name the idea"],
  ["Check", "can still be won"],
])("%s shows its card while a clue is chosen", async (tool, words) => {
  const { page, openLevel, button, sees } = await visit(phone(360, 640));
  await openLevel("skyline", tower);
  await page.locator(".clue").first().tap();
  await page.locator(".coach", { hasText: "must show" }).waitFor();
  await button(tool).tap();
  await sees(words);
});

test("a hint is charged once, however often it is closed or reloaded, and its cost is on the screen", async () => {
  const player = await visit();
  const { page, openLevel, button, sees } = player;
  await openLevel("skyline", tower);
  await sees(/^Three stars within [\d:]+, no hint$/);
  await sees(/^Two within [\d:]+, one hint$/);
  expect(await spent(page)).toBe("0 hints");
  for (const leave of [() => button("Close the hint").click(), () => page.reload()]) {
    await button("Hint").click();
    await button("Name the idea").waitFor();
    await leave();
  }
  await toLastStage(player);
  expect([await spent(page), await page.locator(".goals s").count()]).toEqual(["1 hint", 1]);
  await button("Place it").click();
  await toLastStage(player);
  expect([await spent(page), await page.locator(".goals s").count()]).toEqual(["2 hints", 2]);
});

/** A wrong digit that clashes with nothing until its row is filled. */
const QUIET = { size: 4, regions: "boxes", givens: ["1...", "..2.", ".3..", "...4"] };

test("an early wrong digit under thirty right ones is erased alone, and for free since it is marked", async () => {
  const { page, openLevel, play, button, label, sees } = await visit();
  const [first, ...rest] = witness("sudoku", sudoku.id);
  const [cell] = first.split("=");
  const neighbour = rest.find((move) => move.startsWith(cell.slice(0, 2)));
  const later = [neighbour, ...rest.filter((move) => move !== neighbour).slice(0, 29)];
  await openLevel("sudoku", sudoku);
  await play([`${cell}=${neighbour.at(-1)}`, ...later]);
  await button("Hint").click();
  await sees("Free: already marked");
  expect(await page.getByText("can no longer be won").count()).toBe(0);
  await button(`Erase ${cell}`).click();
  await expect.poll(() => label(cell)).toMatch("empty");
  expect([await page.locator(".cell:not(.given) .digit").count(), await spent(page)]).toEqual([30, "0 hints"]);
});

test("finding a wrong digit that nothing marks costs one hint, once", async () => {
  const { page, play, button, label } = await onLevel("sudoku", { board: QUIET });
  await play(["r1c2=4", "r2c1=3"]);
  for (const then of ["Close the hint", "Erase r1c2"]) {
    await button("Hint").click();
    await button(then).click();
  }
  await expect.poll(() => label("r1c2")).toMatch("empty");
  expect([await label("r2c1"), await spent(page)]).toEqual([expect.stringMatching("column 1, 3"), "1 hint"]);
});

test("a rewind counts the pencil marks made since the check", async () => {
  const { page, play, cell, button, label } = await onLevel("sudoku", { board: QUIET });
  await play(["r1c2=4"]);
  await button("Check").click();
  await button("Rewind 1 step").waitFor();
  await cell("r2c2").click();
  await page.locator('[data-digit="3"]').click({ button: "right" });
  await button("Rewind 2 steps").click();
  await expect.poll(() => label("r1c2")).toMatch("empty");
});

test.each(["skyline", "lights-out"])(
  "a slow hint in %s can be cancelled, at no cost, and holds up no move",
  async (game) => {
    // While `isStuck`, a worker hears no question that needs a search.
    const prepare = ({ context }) =>
      context.addInitScript(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (!(window.isStuck && /hint|advice/.test(message.path))) postMessage.call(this, message, ...rest);
        };
      });
    const { page, openLevel, button, sees, play, saved, stored } = await visit({ prepare });
    const [level] = levelsOf(game);
    await openLevel(game, level);
    await page.evaluate("isStuck = true");
    await button("Hint").click();
    await sees("Looking for a hint");
    await button("Cancel").click();
    await expect.poll(() => page.workers().length).toBe(1);
    await button("Hint").click();
    await sees("Looking for a hint");
    await play(witness(game, level.id).slice(0, 1));
    await saved(`${game}/${level.id}`, 1);
    expect(await button("Cancel").count()).toBe(0);
    expect((await stored())[`sitting/${game}/${level.id}`].hints).toBe(0);
    await page.evaluate("isStuck = false");
    await button("Hint").click();
    await sees(/Name the idea|The shortest win/);
  },
);

test("a hint still comes when the site has gone since the level was opened", async () => {
  const { site, openLevel, button } = await visit();
  await openLevel("skyline", tower);
  site.stop();
  await button("Hint").click();
  await button("Name the idea").waitFor();
});

test.each(["Place it", "Hint"])("a double tap on %s places one digit, for one hint", async (name) => {
  const player = await visit(phone(360, 740));
  const { page, openLevel, play, button, saved } = player;
  await openLevel("sudoku", sudoku);
  await play(witness("sudoku", sudoku.id).slice(0, 2), "tap");
  await toLastStage(player);
  await doubleTap(button(name));
  await saved(`sudoku/${sudoku.id}`, 3);
  expect([await page.locator(".cell:not(.given) .digit").count(), await spent(page)]).toEqual([3, "1 hint"]);
  expect(await page.locator(".coach").count()).toBe(0);
});
