// What must stay in view, and in focus, on the smallest screen.

import { expect, test } from "vitest";
import { inView, phone } from "./support/hands";
import { levelsOf, visit } from "./support/player";

const SMALL = phone(360, 640);

test("a hint and a conflict show with the whole board, and focus returns to it", async () => {
  const { page, openLevel, button } = await visit(SMALL);
  const boardHasFocus = () => expect.poll(() => page.evaluate("document.activeElement.role")).toBe("gridcell");
  await openLevel("sudoku", levelsOf("sudoku")[0]);
  for (const stage of ["Hint", "Name the idea", "Explain why", "Show the result"]) {
    await button(stage).click();
    await inView(page.locator(".lesson"));
    await inView(page.locator(".board"));
  }
  await button("Place it").click();
  await boardHasFocus();
  await button("Pause").click();
  await button("Resume").click();
  await boardHasFocus();
  const given = /given (\d)/.exec(await page.locator(".cell.given").first().getAttribute("aria-label"))[1];
  await page
    .getByRole("gridcell", { name: /^Row 1,.*empty/ })
    .first()
    .tap();
  await page.locator(`[data-digit="${given}"]`).tap();
  await inView(page.locator(".coach.trouble"));
  await inView(page.locator(".board"));
  await button("Check").click();
  await button("Rewind 1 step").click();
  await boardHasFocus();
});

test.each(["skyline", "pig"])("the way on shows after a win in %s", async (game) => {
  const { openLevel, win, link } = await visit({ ...SMALL, reducedMotion: "no-preference" });
  await openLevel(game, levelsOf(game)[0]);
  await win(game, levelsOf(game)[0], "tap");
  await inView(link("Next level"));
});

test("Lights Out says when the moves have run out", async () => {
  const prepare = ({ site }) =>
    site.edit("lights-out/pack-1.json", (pack) => {
      pack.levels[0].board = { rows: ["##.", "#..", "..."], maxMoves: 1 };
    });
  const { page, openLevel, play } = await visit({ ...SMALL, prepare });
  await openLevel("lights-out", levelsOf("lights-out")[0]);
  await play(["r3c3"]);
  await inView(page.getByText("out of moves"));
});

test("a run in progress is only ended after asking", async () => {
  const { open, store, stored, play, sees, button } = await visit(SMALL);
  await store({ "endless/pig": { format: 1, seed: 1, best: 0 } });
  await open("play/pig/endless");
  await play(["roll", "roll", "hold"]);
  await sees("You have banked 10");
  await button("New run").click();
  await button("Keep playing").click();
  expect((await stored())["endless/pig"].seed).toBe(1);
  await button("New run").click();
  await button("End run").click();
  await sees("Roll to start");
  expect((await stored())["endless/pig"].best).toBe(10);
});
