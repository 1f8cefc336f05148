import { expect, test } from "vitest";
import { example, SMALL, workbench } from "./bench";

test("two puzzles that differ only under the fog give the same page, whatever is asked", async () => {
  const it = await workbench();
  const seen = { type: "killer", cells: ["r1c1", "r1c2"], sum: 3 };
  const fogged = (solution, rules) => ({
    size: 4,
    regions: "boxes",
    givens: ["1...", "....", "....", "...."],
    solution,
    rules: [seen, ...rules],
    progress: { centre: { r4c4: [1, 2, 4] }, colours: { r3c3: [2] } },
    fog: { radius: 1 },
  });
  const pagesOf = async (puzzle) => {
    const pages = [];
    const keep = async () =>
      pages.push(await it.page.locator(".wb-table").evaluate((table) => table.innerHTML.replace(/\d+:\d\d/, "")));
    await it.page.reload();
    await it.load(puzzle);
    await it.type("r2c2", "1", "Control+a");
    await it.click("Fill candidates");
    await it.type("r2c2", "Delete", "Control+a");
    expect(await it.selected()).toHaveLength(16);
    await it.takeHint(keep);
    await it.click("Undo");
    await it.space("Helpers");
    for (const helper of ["Sums", "Cages", "45 rule", "Pairs", "Links"]) await it.click(helper).then(keep);
    await it.space("Set");
    await it.unfold("All clues and drawings");
    await it.sees("1 clue and 0 imported drawings").then(keep);
    await it.space("Solve");
    await it.click("Solve by logic");
    await it.sees("with what is in view").then(keep);
    await it.space("Play").then(keep);
    return pages;
  };
  const first = await pagesOf(
    fogged(["1234", "3412", "2143", "4321"], [{ type: "killer", cells: ["r4c1", "r4c2"], sum: 7 }]),
  );
  const second = await pagesOf(
    fogged(["1243", "3421", "4312", "2134"], [{ type: "killer", cells: ["r3c4", "r4c4"], sum: 6 }]),
  );
  expect(second).toEqual(first);
  expect(await it.label("r1c3")).toBe("Row 1, column 3, under fog, empty, region 2");
  await it.type("r1c2", "3");
  expect(await it.label("r1c3")).toMatch("under fog");
  await it.keys("2");
  expect(await it.label("r1c3")).not.toMatch("under fog");
});

test("fog is set with a radius and lights, and hints drive it back", async () => {
  const it = await workbench();
  await it.load(SMALL);
  await it.space("Set");
  await it.unfold("Fog and solution");
  await it.click("Add fog");
  await it.choose("A right digit clears", "0");
  await it.drag("r1c2 r1c3");
  await it.space("Play");
  expect(await it.grid.getByRole("gridcell", { name: "under fog" }).count()).toBe(10);
  await it.load(example("fog"));
  const fogged = () => it.grid.getByRole("gridcell", { name: "under fog" }).count();
  const atFirst = await fogged();
  for (let hints = 0; hints < 40 && (await fogged()) === atFirst; hints++) await it.takeHint();
  expect(await fogged()).toBeLessThan(atFirst);
});

test("Set and Solve mask their findings until the fog is lifted", async () => {
  const it = await workbench();
  const rules = [
    { type: "killer", cells: ["r1c1", "r1c2"], sum: 3 },
    { type: "killer", cells: ["r4c1", "r4c2"], sum: 3 },
  ];
  await it.load({ ...SMALL, rules, solution: ["1243", "3421", "4312", "2134"], fog: { radius: 0, lights: ["r1c2"] } });
  const page = () => it.page.locator("main").innerHTML();
  await it.space("Set");
  await it.click("Analyse");
  await it.sees("Unique.");
  expect(await it.label("r1c2")).toMatch("1 redundant");
  expect(await it.label("r4c1")).toBe("Row 4, column 1, under fog");
  expect(await page()).not.toMatch("r4c1");
  await it.type("r1c2", "4");
  await it.sees("lift the fog to see why");
  await it.click("Lift the fog");
  expect(await it.label("r4c1")).toMatch("1 redundant");
  expect(await page()).toMatch("r4c1");
  await it.click("Lower the fog");

  await it.space("Solve");
  await it.field("Its digits, row by row").fill("1243 3421 4312 1234");
  await it.click("Judge it");
  await it.sees("It breaks a rule under the fog.");
  await it.click("Count solutions");
  await it.sees("Exactly one solution.");
  expect(await it.grid.locator(".digit").count()).toBe(5);
});
