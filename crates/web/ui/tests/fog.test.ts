import { join } from "node:path";
import { expect, test } from "vitest";
import { onLevel, toLastStage } from "./support/hands";
import { json, ROOT } from "./support/site";

/** The row in view leaves only a 4 for r1c4, which is under the fog. */
const misty = (hiddenCage) => ({
  size: 4,
  regions: "boxes",
  givens: ["123.", "....", "....", "...."],
  rules: [{ type: "killer", ...hiddenCage }],
  solution: ["1234", "3412", "2143", "4321"],
  fog: { radius: 0 },
});
const CAGES = [
  { cells: ["r4c1", "r4c2"], sum: 7 },
  { cells: ["r3c2", "r3c3"], sum: 5 },
];

test("fog hides its clues, whatever is entered under it or asked", async () => {
  const pages = [];
  for (const cage of CAGES) {
    const { page, play, button, label } = await onLevel("sudoku", { board: misty(cage) });
    await button("Pencil").click();
    await play(["r3c3=2"]);
    await button("Pencil").click();
    await play(["r4c1=2", "r4c2=1"]);
    await button("Hint").click();
    await button("Erase them").waitFor();
    expect(await label("r3c3")).toBe("Row 3, column 3, under fog, empty, pencil marks 2, region 4");
    expect(await label("r4c1")).toBe("Row 4, column 1, under fog, 2, region 3");
    expect(await page.locator(".mark-fog").count()).toBe(13);
    expect(await page.locator(".mark-killer").count()).toBe(0);
    pages.push(await page.locator(".table").innerHTML());
  }
  expect(pages[1]).toBe(pages[0]);
});

test("a hint places a digit under the fog, a right digit clears it, and undo brings it back", async () => {
  const player = await onLevel("sudoku", { board: misty(CAGES[0]) });
  const { page, play, button, label } = player;
  await toLastStage(player);
  await button("Place it").click();
  await expect.poll(() => label("r1c4")).toBe("Row 1, column 4, 4, region 2");
  await play(["r4c1=4"]);
  await page.locator(".mark-killer text").waitFor();
  await button("Undo").click();
  await page.locator(".mark-killer text").waitFor({ state: "detached" });
});

test("the example fog puzzle is won, and its fog is gone", async () => {
  const board = json(join(ROOT, "examples/puzzles/fog.json"));
  const { page, play, result, sees } = await onLevel("sudoku", { board });
  await sees("A correct digit clears the fog around it.");
  const line = board.solution.flatMap((row, r) => [...row].map((digit, c) => `r${r + 1}c${c + 1}=${digit}`));
  await play(line.filter((move) => board.givens[move[1] - 1][move[3] - 1] === "."));
  expect(await result()).toMatch(/^[1-3] of 3/);
  expect(await page.locator(".mark-fog").count()).toBe(0);
});
