import { expect, test } from "vitest";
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
  await it.click("Clear");
  await scratch("row 1, column 1, empty").waitFor();
  await it.keys("Control+z", "Control+z");
  await scratch("row 1, column 1, 1").waitFor();
  await scratch("row 2, column 9, empty").waitFor();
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

test("the reasoning for a single leaves its digit to the last stage", async () => {
  const it = await workbench();
  await it.load(SMALL);
  const told = (stage) => it.page.locator(".wb-stages dd").nth(stage).textContent();
  const techniques = new Set();
  while (!(await it.isSolved())) {
    await it.takeHint(async () => {
      techniques.add(await told(1));
      expect((await told(2)).replace(/r\dc\d|(row|column|box) \d/gi, "")).not.toMatch(/\d/);
      expect(await told(3)).toMatch(/^Place \d/);
    });
  }
  expect(techniques.size).toBeGreaterThan(1);
});

test("corner notes keep clear of a cage's total, and a held key shows its mode on the pad", async () => {
  const it = await workbench();
  await it.load({ size: 9, regions: "boxes", rules: [{ type: "killer", cells: ["r1c1", "r1c2"], sum: 17 }] });
  await it.type("r1c1");
  await it.page.keyboard.down("Shift");
  await expect.poll(() => it.button("Corner").getAttribute("aria-pressed")).toBe("true");
  const total = await it.page.locator(".wb-view .mark-killer text").boundingBox();
  for (let digit = 1; digit <= 9; digit++) {
    await it.page.locator(`[data-digit="${digit}"]`).click();
    const notes = await it.cell("r1c1").locator(".wb-corner > *").all();
    expect(notes).toHaveLength(digit);
    for (const note of notes) {
      const { x, y } = await note.boundingBox();
      expect(x >= total.x + total.width || y >= total.y + total.height * 0.8).toBe(true);
    }
  }
  await it.page.keyboard.up("Shift");
  await expect.poll(() => it.button("Digit").getAttribute("aria-pressed")).toBe("true");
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
  await it.click("Rule out 14");
  await it.sees("r5c1: 2 3");
  await it.click("Pairs");
  await it.sees("4 pairs for r5c1 and r5c2: 1–4, 2–3, 3–2, 4–1");
  await it.type("r5c1", "Control+Digit1", "Control+Digit2");
  await it.click("Links");
  await it.sees("Strong: 1 in r5c1 and 2 in r5c1");
  await it.type("r1c1");
  expect(await it.label("r1c1")).toMatch("region 1, cage of 7 with r1c2 r1c3");
  await it.click("Cages");
  await it.sees("Always there: 1 2 4.");
  await it.click("45 rule");
  await it.sees("Innies of row 1: r1c9 = 8");
});
