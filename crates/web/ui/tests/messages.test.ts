// Banners and labels say what is true now.

import { expect, test } from "vitest";
import { onLevel } from "./support/hands";
import { levelsOf, visit } from "./support/player";
import { shipped, witness } from "./support/site";

const GAME = "lights-out";
const dayOf = (date) => shipped(`${GAME}/daily-2027.json`).days.find((day) => day.date === date);

test("the banner of a daily left open over midnight goes with that daily", async () => {
  const { page, context, open, link, win, sees, button } = await visit({ now: "2027-03-10T23:00:00Z" });
  await open(`play/${GAME}/daily/2027-03-10`);
  await button("Hint").waitFor();
  await context.clock.fastForward("01:01:00");
  await sees("This one still counts for 10 March");
  await win(GAME, dayOf("2027-03-10"));
  await link("Calendar").click();
  await link("11 March 2027").click();
  await button("Hint").waitFor();
  await expect.poll(() => page.getByText("still counts").count()).toBe(0);
});

test("a daily is in progress only while it has moves and no win", async () => {
  const { page, open, play, win, link, button, sees, saved } = await visit();
  const [today, yesterday] = [dayOf("2027-03-10"), dayOf("2027-03-09")];
  await open(`play/${GAME}/daily/${yesterday.date}`);
  await win(GAME, yesterday);
  await button("Replay").click();
  await play(["r1c1"]);
  await saved(`${GAME}/${yesterday.id}/${yesterday.date}`, 1);
  await open(`play/${GAME}/daily/${today.date}`);
  await sees("10 March 2027");
  await play(witness(GAME, today.id).slice(0, 1));
  await saved(`${GAME}/${today.id}/${today.date}`, 1);
  await open();
  await expect.poll(() => link("Lights Out").textContent()).toMatch("Daily in progress");
  await link("Lights Out").click();
  await link("Continue today").waitFor();
  expect(await page.getByText("Finish").count()).toBe(0);
  await link("Continue today").click();
  await button("Reset").click();
  await sees("0 moves");
  await open();
  await expect.poll(() => link("Lights Out").textContent()).toMatch("New daily");
});

test("a failed download of the engine is told in place of the stars, and is tried again", async () => {
  const { page, context, open, store, link, sees } = await visit();
  await store({ [`progress/${GAME}`]: { format: 1, stars: { [levelsOf(GAME)[0].id]: 2 } } });
  await context.route("**/*.wasm", (route) => route.abort());
  await open();
  await expect.poll(() => link("Lights Out").textContent()).toMatch("The game's engine could not be loaded");
  expect(await page.locator("main").textContent()).not.toMatch(/\d stars|daily|fetch/i);
  await context.unroute("**/*.wasm");
  await link("Lights Out").click();
  await sees(/^2 stars$/);
});

test("a board that the engine cannot read is refused in plain words", async () => {
  const prepare = ({ site }) =>
    site.edit("sudoku/pack-1.json", ({ levels }) => Object.assign(levels[0].board, { kind: "new" }));
  const { page, open } = await visit({ prepare });
  await open(`play/sudoku/level/${levelsOf("sudoku")[0].id}`);
  const words = await page.getByRole("alert").textContent();
  expect(words).toMatch("need a newer player");
  expect(words).not.toMatch(/field|`/);
});

test("a goal in moves is struck out once it is passed, and stands again after undo", async () => {
  const { page, play, button } = await onLevel(GAME, {
    board: { rows: ["##.", "#..", "..."] },
    stars: { kind: "par", par: 1 },
  });
  const missed = () => page.locator(".goals s").allTextContents();
  await play(["r3c3", "r2c2"]);
  await expect.poll(missed).toEqual(["Three stars in 1 move (missed)"]);
  await button("Undo").click();
  await expect.poll(missed).toEqual([]);
});
