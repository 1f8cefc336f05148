// Puzzles of our own with the traits of published ones: an answer left in the cells, clues that are only drawn, fog.

import { expect, test } from "vitest";
import { HARD } from "../support/puzzles";
import { SIX, workbench } from "./bench";

const digits = (it) => it.grid.locator(".digit").count();

test("an answer that was left in the cells is neither previewed nor opened", async () => {
  const it = await workbench();
  const grid = SIX.solution.map((row) => [...row].map((digit) => ({ value: Number(digit) })));
  grid[0][0].given = true;
  const solution = [...SIX.solution.join("")].map(Number);
  const nearly = grid.with(5, [{}, ...grid[5].slice(1)]);
  const own = {
    size: 6,
    regions: "boxes",
    givens: SIX.solution.map((_, at) => (at ? "......" : "1.....")),
    progress: { values: SIX.solution.with(0, ".23456") },
  };
  for (const source of [{ size: 6, grid, solution }, { size: 6, grid }, { size: 6, grid: nearly, solution }, own]) {
    await it.preview(source);
    const picture = decodeURIComponent(await it.page.locator(".wb-thumbnail").getAttribute("src"));
    expect(picture.match(/<text/g)).toHaveLength(1);
    await it.click("Open this puzzle");
    expect([await digits(it), await it.isSolved()]).toEqual([1, false]);
    expect((await it.exported("json")).solution).toEqual(SIX.solution);
  }
});

/** With r1c1, r1c4, r2c1 and r2c4 empty it has two solutions, and the drawn thermometer allows one. */
const DRAWN = {
  ...SIX,
  givens: [".23.56", ".56.23", ...SIX.solution.slice(2)],
  drawings: [
    {
      shape: "line",
      points: [
        [0.5, 0.5],
        [2.5, 0.5],
      ],
      stroke: "#cfcfcf",
      thickness: 0.25,
    },
    { shape: "circle", centre: [0.5, 0.5], radius: 0.4, fill: "#cfcfcf" },
  ],
};

test("the stored solution judges a grid that breaks only drawn clues, which can be made rules", async () => {
  const it = await workbench();
  await it.load(DRAWN);
  await it.sees("Not enforced: 1 thermometer.");
  for (const move of ["r1c1 4", "r1c4 1", "r2c1 1", "r2c4 4"]) await it.type(...move.split(" "));
  await it.sees("The grid is full, but it is not the setter's solution.");
  expect(await it.isSolved()).toBe(false);
  await it.click("Enforce the 1 thermometer");
  await it.sees("a thermometer must rise");
  await it.gone(/not enforced/i);
  await it.click("Get a hint");
  await it.click("Erase what is wrong");
  while (!(await it.isSolved())) await it.takeHint();

  await it.preview(DRAWN);
  await it.field("Enforce the 1 thermometer, which the stored solution obeys").check();
  await it.click("Open this puzzle");
  expect((await it.exported("json")).rules).toEqual([{ type: "thermometer", cells: ["r1c1", "r1c2", "r1c3"] }]);
});

test("where the enforced rules run out, the stored solution gives a digit", async () => {
  const it = await workbench();
  await it.load(DRAWN);
  await it.type("r2c1");
  await it.click("Get a hint");
  await it.click("Reveal a digit");
  expect(await it.label("r2c1")).toMatch("column 1, 4,");
});

test("a cell under fog takes digits and notes, shows no clue, and can be a hint's answer", async () => {
  const it = await workbench();
  const rules = [{ type: "killer", cells: ["r1c6", "r2c6"], sum: 9 }];
  await it.load({ ...SIX, givens: ["12345.", ...Array(5).fill("......")], rules, fog: { radius: 0 } });
  await it.type("r1c1");
  await it.type("r2c6", "Control+Digit2", "Shift+Digit3");
  expect(await it.label("r2c6")).toMatch(/under fog, empty, corner notes 3, centre notes 2/);
  await it.keys("5");
  expect(await it.label("r2c6")).toMatch(/under fog, 5/);
  expect(await it.cell("r2c6").locator(".digit").isVisible()).toBe(true);
  expect(await it.page.locator(".wb-view").innerHTML()).not.toMatch(/cage|killer/);
  await it.keys("Delete", "Delete", "Delete");
  await it.takeHint(() => it.sees("Place 6 in r1c6."));
  expect(await it.label("r1c6")).toMatch(/column 6, 6,/);

  await it.space("Set");
  await it.type("r1c1");
  await it.cell("r6c6").click({ force: true });
  await it.keys("2");
  await it.sees("r6c6 is under the fog");
  expect(await it.label("r1c1")).toMatch("given, 1");
});

test("past the techniques, a hint supposes a digit and lists what follows, and Solve goes on to the end", async () => {
  const it = await workbench();
  await it.load(HARD);
  await it.space("Solve");
  await it.click("Solve by logic");
  await it.sees(/Solved in \d+ steps, with \d+ suppositions?\. Beyond/);
  await it.space("Play");
  let supposed = false;
  while (!supposed) {
    await it.takeHint(async () => {
      supposed = await it.page.getByText("Suppose and see").isVisible();
      if (!supposed) return;
      expect(await it.page.locator(".wb-stages li").count()).toBeGreaterThan(0);
      expect(await it.grid.getByRole("gridcell", { name: "would be" }).count()).toBeGreaterThan(0);
    });
  }
});

test("a PNG and a PDF have room for the title and the rules", async () => {
  const it = await workbench();
  const sizes = [];
  for (const rules of ["Short.", "A longer rule, which goes on. ".repeat(20)]) {
    await it.load({ ...SIX, metadata: { title: "Six", rules } });
    await it.click("Export");
    const [png, pdf] = [(await it.downloaded("PNG")).buffer, (await it.downloaded("PDF")).buffer];
    const page = /MediaBox ?\[0 0 ([\d.]+) ([\d.]+)/.exec(pdf.toString("latin1"));
    sizes.push(png.readUInt32BE(20) / png.readUInt32BE(16));
    expect(page[2] / page[1]).toBeCloseTo(sizes.at(-1), 2);
    await it.click("Close");
  }
  expect(sizes[0]).toBeGreaterThan(1.1);
  expect(sizes[1]).toBeGreaterThan(sizes[0] + 0.2);
});
