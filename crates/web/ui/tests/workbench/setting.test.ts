import { expect, test } from "vitest";
import { json, ROOT } from "../support/site";
import { SMALL, workbench } from "./bench";

test("a thermo Killer is set from blank, proved unique, exported, imported and played to the end with hints", async () => {
  const it = await workbench();
  await it.unfold("Grid and global rules");
  await it.choose("Size", "4");
  await it.choose("Tool", "thermometer");
  await it.drag("r1c1 r1c2 r1c3 r1c4");
  await it.click("Check uniqueness");
  await it.sees("At least 2 solutions.");
  expect(await it.grid.getByRole("gridcell", { name: "ambiguous" }).count()).toBeGreaterThan(1);

  await it.choose("Tool", "killer");
  for (const [cells, sum] of [
    ["r2c1 r3c1", "5"],
    ["r2c3 r3c3", "5"],
    ["r3c2 r3c3 r3c4", "8"],
    ["r3c4 r4c4", "4"],
    ["r4c1 r4c2", "7"],
  ]) {
    await it.drag(cells);
    await it.keys(...sum);
  }
  await it.sees("Out of date");
  await it.click("Check uniqueness");
  await it.sees("Exactly one solution.");
  await it.click("Analyse");
  await it.sees("Unique. Not minimal");
  expect(await it.label("r4c1")).toMatch(/1 (critical|redundant)/);

  const [set, link] = [await it.exported("json"), await it.exported("scl")];
  await it.click("New");
  await it.click("Import");
  await it.page.getByRole("dialog").getByRole("textbox").fill(link);
  await it.sees("cage: 5");
  expect(await it.page.locator("[data-cell]").count()).toBe(81);
  await it.click("Open this puzzle");
  expect((await it.exported("json")).rules).toEqual(set.rules);
  for (let hints = 0; hints < 60 && !(await it.isSolved()); hints++) await it.takeHint();
  expect((await it.grid.locator(".digit").allTextContents()).join("")).toBe("1234341221434321");
  expect(await it.isSolved()).toBe(true);
});

test("every rule of the registry is drawn on the board, and can be replaced, made false and removed", async () => {
  const it = await workbench();
  const paths = { quadruple: "r1c1 r1c2 r2c2 r2c1", "little-killer": "r1c2 r2c3", "region-sum": "r1c3 r1c4" };
  const tools = await it
    .field("Tool")
    .locator("option")
    .first()
    .waitFor({ state: "attached" })
    .then(() =>
      it
        .field("Tool")
        .locator("option")
        .evaluateAll((all) => all.map((option) => option.value)),
    );
  for (const tool of tools.slice(3)) {
    await it.choose("Tool", tool);
    const isCell = /imum|odd|even|indexer/.test(tool);
    await it.drag(
      paths[tool] ?? (isCell ? "r5c5" : /dot|xv|inequality|clone/.test(tool) ? "r4c1 r4c2" : "r9c1 r8c1 r7c1"),
    );
    if (tool === "clone") await it.keys("Enter");
  }
  await it.unfold("Grid and global rules");
  await it.field("Size").waitFor();
  for (const box of await it.page.locator("details[open]").getByRole("checkbox").all()) await box.check();
  const schema = JSON.stringify(json(`${ROOT}/crates/grid/puzzle.schema.json`));
  const kinds = [...schema.matchAll(/"type":\{[^{}]*"const":"([a-z-]+)"/g)].map((match) => match[1]);
  expect(kinds.length).toBeGreaterThan(36);
  expect(new Set((await it.exported("json")).rules.map((rule) => rule.type))).toEqual(new Set(kinds));

  await it.click("New");
  await it.choose("Tool", "killer");
  await it.drag("r1c1 r1c2");
  await it.drag("r1c2 r1c3");
  await it.keys("1", "0");
  await it.field("False clue").check();
  await it.field("Its sum").fill("9");
  await it.drag("r1c2 r1c1");
  const overlapped = { type: "killer", cells: ["r1c2", "r1c3"], sum: 10 };
  expect((await it.exported("json")).rules).toEqual([
    overlapped,
    { type: "killer", cells: ["r1c1", "r1c2"], sum: 9, false: true },
  ]);
  await it.type("r1c1", "Delete");
  await it.choose("Tool", "white-dot");
  await it.drag("r5c5 r6c6");
  await it.sees("For the white dot, r5c5 and r6c6 do not share an edge");
  await it.choose("Tool", "regions");
  await it.drag("r1c3 r1c4");
  const { rules, regions } = await it.exported("json");
  expect([rules, regions[0]]).toEqual([[overlapped], "aabbccddd"]);
});

test("edges, corners and margins take a click, and the check follows every change", async () => {
  const it = await workbench();
  const take = (tool) => it.page.getByTitle(tool, { exact: true }).click();
  const clickIn = async (name, right, down) => {
    const { width, height } = await it.cell(name).boundingBox();
    await it.cell(name).click({ position: { x: width * right, y: height * down } });
  };
  await it.field("Check as I set").check();
  await it.sees("At least 2 solutions.");
  await take("white dot");
  for (const name of ["r5c5", "r6c6", "r6c6"]) await clickIn(name, 0.9, 0.5);
  await take("X or V");
  await clickIn("r7c7", 0.5, 0.9);
  await it.keys("v");
  await take("inequality");
  await clickIn("r3c3", 0.9, 0.5);
  await clickIn("r3c4", 0.1, 0.5);
  await take("quadruple");
  await clickIn("r2c8", 0.1, 0.1);
  await it.keys("2", "3");
  await take("sandwich");
  for (const place of ["left 1", "top 1", "left 1"]) await it.click(`Margin ${place}`);
  await it.keys("1", "2");
  await take("little killer");
  await it.click("Diagonal from r9c8 to r8c9");
  expect((await it.exported("json")).rules).toMatchObject([
    { type: "white-dot", cells: ["r5c5", "r5c6"] },
    { type: "xv", cells: ["r7c7", "r8c7"], sum: 5 },
    { type: "inequality", cells: ["r3c4", "r3c3"] },
    { type: "quadruple", cells: ["r1c7", "r1c8", "r2c7", "r2c8"], digits: [2, 3] },
    { type: "sandwich", side: "left", line: 1, sum: 12 },
    { type: "sandwich", side: "top", line: 1, sum: 0 },
    { type: "little-killer", start: "r9c8", direction: "up-right" },
  ]);
  await take("givens");
  await it.type("r7c7", "9");
  await it.sees("No solution.");
});

test("the lab finds a contradiction and admits a limit, and Solve explains, counts, cancels and judges", async () => {
  const it = await workbench();
  await it.type("r1c1", "5");
  await it.type("r1c9", "5");
  await it.click("Analyse");
  await it.sees("the given 5 at r1c9");
  expect(await it.label("r1c1")).toMatch("in the contradiction");
  await it.type("r1c9", "Delete");
  await it.unfold("Limits");
  await it.field("Guesses for a check").fill("0");
  await it.click("Analyse");
  await it.sees("Unknown: a check ran out of guesses.");

  await it.space("Solve");
  await it.click("Count solutions");
  await it.sees("At least 10,000 solutions.");
  await it.field("Count up to").fill("4000000000");
  await it.field("Guesses allowed").fill("4000000000");
  await it.click("Count solutions");
  await it.page.locator("progress + span", { hasText: /[1-9].* guesses/ }).waitFor();
  await it.click("Cancel");
  await it.sees("Cancelled.");
  await it.sees("At least 10,000 solutions.");

  await it.load({ size: 4, regions: "boxes" });
  await it.space("Solve");
  await it.click("Count solutions");
  await it.sees("Exactly 288 solutions.");
  await it.load({ ...SMALL, rules: [{ type: "killer", cells: ["r1c2", "r1c3"], sum: 6 }] });
  await it.space("Solve");
  await it.field("Its digits, row by row").fill("1243 3421\n4312 2134");
  await it.click("Judge it");
  await it.sees("It is a solution");
  await it.field("Its digits, row by row").fill("1234 3421 4312 2143");
  await it.click("Judge it");
  await it.sees("adds up to 5, clue says 6");
  await it.click("Solve by logic");
  await it.sees("Solved by logic in 12 steps");
  expect(await it.grid.getByRole("gridcell", { name: "the step places" }).count()).toBe(1);
  await it.choose("Step", "12");
  await expect.poll(() => it.grid.locator(".digit").count()).toBe(16);
});

test("a batch is ranked and repeatable, and its failures and refusals are shown", async () => {
  const it = await workbench();
  await it.space("Generate");
  await it.field("thermo").check();
  await it.field("kropki").check();
  await it.choose("Size", "6");
  await it.choose("Grade", "easy");
  await it.choose("Density", "sparse");
  await it.choose("Rank by", "most-givens");
  await it.field("Puzzles").fill("4");
  await it.click("Make puzzles");
  await it.sees("4 puzzles proved unique, 0 failed");
  const givens = (await it.page.getByText("rated").allTextContents()).map((text) => +/(\d+) given/.exec(text)[1]);
  expect(givens).toEqual(givens.toSorted((a, b) => b - a));
  await it.click("Play Thermo + kropki, seed 1");
  const first = await it.exported("json");
  await it.space("Generate");
  await it.field("Puzzles").fill("1");
  await it.click("Make puzzles");
  await it.sees("1 puzzle proved unique");
  await it.click("Play Thermo + kropki, seed 1");
  expect(await it.exported("json")).toEqual(first);

  await it.space("Generate");
  await it.unfold("Techniques");
  await it.choose("Technique", "x-wing");
  await it.click("Add");
  await it.click("Make puzzles");
  await it.sees("but the grade is easy");
  await it.choose("Grade", "any");
  await it.choose("Size", "4");
  await it.unfold("Givens and effort");
  await it.field("Tries (0 for usual)").fill("3");
  await it.click("Make puzzles");
  await it.sees("Seed 1 failed: no puzzle in 3 tries");
});
