import { expect, test } from "vitest";
import {
  historyOf,
  isJournal,
  MAX_BYTES,
  momentsOf,
  newJournal,
  recorded,
  withHypothesis,
  withSavepoint,
} from "../../src/workbench/model/journal";
import { blankMarks } from "../../src/workbench/model/marks";
import { example, SMALL, workbench } from "./bench";

test("digits, notes and colours go in many cells, with undo, savepoints, hypotheses and a replay", async () => {
  const it = await workbench();
  await it.load(SMALL);
  await it.drag("r1c2 r1c3 r1c4");
  await it.keys("Shift+Digit2", "Control+Digit3", "Control+Digit1", "Control+Shift+Digit6");
  expect(await it.label("r1c4")).toMatch("empty, corner notes 2, centre notes 1 3, blue mesh");
  await it.click("Clean notes");
  expect(await it.label("r1c4")).toMatch("empty, centre notes 3, blue mesh");
  await it.unfold("Options");
  await it.choose("Notes read aloud", "counts");
  expect(await it.label("r1c4")).toMatch("empty, 1 centre note,");
  await it.choose("Notes read aloud", "off");
  expect(await it.label("r1c4")).toMatch("empty, blue mesh");
  await it.choose("Notes read aloud", "digits");
  await it.field("Prune notes after each digit").check();
  await it.click("Fill candidates");
  await it.click("Add a savepoint");
  await it.click("Start a hypothesis");
  await it.type("r1c3", "4");
  expect(await it.label("r1c2")).toMatch("centre notes 2,");
  await it.type("r2c1", "1");
  expect(await it.label("r2c1")).toMatch("conflict: column 1 repeats 1");
  await it.keys("Control+z");
  await it.choose("Playing on", "0");
  expect(await it.label("r1c3")).toMatch("empty");
  await it.choose("Playing on", "1");
  await it.click("Keep it");
  expect(await it.label("r1c3")).toMatch("column 3, 4,");
  await it.click("Return to Savepoint 1");
  expect(await it.label("r1c2")).toMatch("centre notes 2 4");

  await it.click("Replay");
  await it.type("r2c1", "3");
  expect(await it.label("r1c2")).toMatch(/empty, region/);
  await it.click("End the replay");
  expect(await it.label("r2c1")).toMatch("empty");

  await it.unfold("Options");
  await it.field("Show the scratch grid").check();
  const scratch = (name) => it.page.getByRole("gridcell", { name: `Scratch ${name}` });
  await scratch("row 1, column 1").click();
  await it.keys("1", "PageDown", "End", "ArrowRight", "1");
  await scratch("row 2, column 9, 1").waitFor();
  expect(await it.label("r2c1")).toMatch("empty");
  await it.type("r2c2", "PageDown", "ArrowDown", "Shift+Home");
  expect(await it.selected()).toEqual([12, 13]);
  await it.keys("Control+End", "m", "ArrowUp", "Space", "ArrowDown", "Space", "ArrowUp", "Space");
  expect(await it.selected()).toEqual([11]);
});

test("a hint holds back its later stages, and applying one is a single undo", async () => {
  const it = await workbench();
  await it.load(example("killer"));
  const labels = () => it.grid.getByRole("gridcell").evaluateAll((all) => all.map((cell) => cell.ariaLabel).join());
  const before = await labels();
  await it.click("Get a hint");
  await it.sees("Where to look");
  for (const [next, withheld] of [
    ["Name the technique", "<dt>Technique"],
    ["Explain why", "<dt>Reasoning"],
    ["Show the effect", "the step "],
  ]) {
    expect(await it.page.content()).not.toContain(withheld);
    await it.click(next);
    expect(await it.page.content()).toContain(withheld);
  }
  await it.click("Apply this step");
  expect(await labels()).not.toBe(before);
  await it.click("Undo");
  expect(await labels()).toBe(before);
  expect(await it.button("Undo").getAttribute("aria-disabled")).toBe("true");
});

test("two puzzles that differ only under the fog give the same page, whatever is asked", async () => {
  const it = await workbench();
  const seen = { type: "killer", cells: ["r1c1", "r1c2"], sum: 3 };
  const fogged = (solution, rules, progress) => ({
    size: 4,
    regions: "boxes",
    givens: ["1...", "....", "....", "...."],
    solution,
    rules: [seen, ...rules],
    progress,
    fog: { radius: 1 },
  });
  const pagesOf = async (puzzle) => {
    const pages = [];
    const keep = async () =>
      pages.push(await it.page.locator(".wb-table").evaluate((table) => table.innerHTML.replace(/\d+:\d\d/, "")));
    await it.load(puzzle);
    await it.type("r2c2", "1", "Control+a");
    await it.click("Fill candidates");
    await it.type("r2c2", "Delete", "Control+a");
    expect(await it.selected()).toEqual([0, 1, 4, 5]);
    await it.takeHint(keep);
    await it.click("Undo");
    await it.space("Helpers");
    for (const helper of ["Sums", "Cages", "45 rule", "Pairs", "Links"]) await it.click(helper).then(keep);
    for (const space of ["Set", "Solve", "Play"]) await it.space(space).then(keep);
    return pages;
  };
  const first = await pagesOf(
    fogged(["1234", "3412", "2143", "4321"], [{ type: "killer", cells: ["r4c1", "r4c2"], sum: 7 }], {
      centre: { r4c4: [1, 2] },
      colours: { r3c3: [2] },
    }),
  );
  const second = await pagesOf(
    fogged(["1243", "3421", "4312", "2134"], [{ type: "killer", cells: ["r3c4", "r4c4"], sum: 6 }], {
      values: ["....", "....", "....", "4..."],
    }),
  );
  expect(second).toEqual(first);
  expect(await it.label("r1c3")).toBe("Row 1, column 3, under fog");
  await it.type("r1c2", "3");
  expect(await it.label("r1c3")).toMatch("under fog");
  await it.keys("2");
  expect(await it.label("r1c3")).toMatch("empty");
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

test("the helpers follow the selection", async () => {
  const it = await workbench();
  const cages = [
    ["r1c1 r1c2 r1c3", 7],
    ["r1c4 r1c5 r1c6 r1c7 r1c8", 30],
  ].map(([cells, sum]) => ({ type: "killer", cells: cells.split(" "), sum }));
  await it.load({ size: 9, regions: "boxes", rules: [...cages, { type: "xv", cells: ["r5c1", "r5c2"], sum: 5 }] });
  await it.space("Helpers");
  await it.drag("r5c1 r5c2");
  await it.sees("2 combinations.");
  await it.click("Rule out 69");
  await it.sees("r5c1: 7 8");
  await it.click("Pairs");
  await it.sees("4 pairs for r5c1 and r5c2: 1–4, 2–3, 3–2, 4–1");
  await it.type("r5c1", "Control+Digit1", "Control+Digit2");
  await it.click("Links");
  await it.sees("Strong: 1 in r5c1 and 2 in r5c1");
  await it.type("r1c1");
  expect(await it.label("r1c1")).toMatch("region 1, cage, r1c1 r1c2 r1c3, sum 7");
  await it.click("Cages");
  await it.sees("Always there: 1 2 4.");
  await it.click("45 rule");
  await it.sees("Innies of row 1: r1c9 = 8");
});

test.each([4, 16])(
  "the history of a grid of size %i keeps to 500 moments and 1 MiB, and keeps its savepoints",
  (size) => {
    const blank = blankMarks(size * size);
    let journal = withSavepoint(newJournal(blank), "start");
    for (let move = 0; move < 520; move++) {
      journal = recorded(journal, { ...blank, centre: blank.centre.map(() => 2 ** size - 1 - (move % 2)) });
      if (move === 300) journal = withHypothesis(journal, "what if");
    }
    expect(size === 4 ? momentsOf(journal) : Math.ceil(JSON.stringify(journal).length / 2 ** 13) * 2 ** 13).toBe(
      size === 4 ? 500 : MAX_BYTES,
    );
    expect([journal.savepoints.length, isJournal(journal, size)]).toEqual([1, true]);
    expect(isJournal({ ...journal, active: 2 }, size)).toBe(false);
    expect(isJournal(recorded(journal, { ...historyOf(journal).present, values: [99] }), size)).toBe(false);
  },
);
