// Drags and keys in Set, as hands make them.

import { expect, test } from "vitest";
import { PHONE } from "../support/player";
import { SIX, workbench } from "./bench";

const row = (length) => Array.from({ length }, (_, at) => `r1c${at + 1}`);
const rules = async (it) => (await it.exported("json")).rules;

test("a flick takes every cell that it crosses, along a row's edge too, and a diagonal takes no others", async () => {
  const it = await workbench();
  await it.choose("Tool", "thermometer");
  await it.stroke([0.5, 0.5], [6.5, 0.5], 4);
  await it.stroke([0.4, 2.55], [3.9, 5.9], 1);
  await it.choose("Tool", "killer");
  await it.stroke([0.5, 0.96], [6.5, 0.96], 2);
  expect((await rules(it)).map((rule) => rule.cells)).toEqual([row(7), ["r3c1", "r4c2", "r5c3", "r6c4"], row(7)]);
  await it.space("Play");
  await it.stroke([8.5, 0.5], [8.5, 8.5], 1);
  await expect.poll(it.selected).toHaveLength(9);
});

test("a finger's flick does too", async () => {
  const it = await workbench(PHONE);
  await it.choose("Tool", "renban");
  const finger = await it.context.newCDPSession(it.page);
  const { x, y, width } = await it.cell("r1c1").boundingBox();
  for (const [type, across] of [
    ["touchStart", 0.5],
    ["touchMove", 3.1],
    ["touchMove", 6.5],
  ])
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + across * width, y: y + width / 2 }] });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await it.sees("Added renban line");
  expect(await rules(it)).toEqual([{ type: "renban", cells: row(7) }]);
});

test("a line that skips cells is flagged when it is picked by hand, exported or imported", async () => {
  const it = await workbench();
  await it.choose("Tool", "thermometer");
  await it.cell("r1c1").click();
  await it.cell("r1c4").click({ modifiers: ["Control"] });
  await it.click("Draw");
  const warning = /thermometer at r1c1 jumps from r1c1 to r1c4/;
  await it.sees(warning);
  await it.click("Export");
  await it.page.getByRole("dialog").getByText(warning).waitFor();
  await it.click("Close");
  await it.preview(await it.exported("fpuzzles"));
  await it.page.getByRole("dialog").getByText(warning).waitFor();
});

test("a number of two digits can be typed, typed again and corrected", async () => {
  const it = await workbench();
  const cage = (sum) => [{ type: "killer", cells: row(2), sum }];
  await it.choose("Tool", "killer");
  await it.drag("r1c1 r1c2");
  await it.keys("6", "5");
  await it.sees("65 is over the most, 17, so 5 starts a new number. Now cage of 5");
  await it.type("r1c1", "1", "3", "1", "4");
  await it.sees("Now cage of 14");
  await it.keys("1", "3", "Backspace", "5");
  expect(await rules(it)).toEqual(cage(15));
  await it.type("r1c2", "Backspace");
  await it.page.waitForTimeout(1600);
  await it.keys("6");
  expect(await rules(it)).toEqual(cage(16));
  await it.click("Undo");
  expect(await rules(it)).toEqual(cage(15));

  await it.click("New");
  await it.choose("Tool", "skyscraper");
  await it.click("Margin left 3");
  await it.keys("3", "4");
  expect(await it.exported("json")).toEqual({
    format: 1,
    size: 9,
    regions: "boxes",
    rules: [{ type: "skyscraper", side: "left", line: 3, count: 4 }],
  });
});

test("drawing a cage again, or retyping its sum, keeps the sum and the stored solution", async () => {
  const it = await workbench();
  const puzzle = { ...SIX, rules: [{ type: "killer", cells: ["r1c5", "r1c6"], sum: 11 }] };
  await it.load(puzzle);
  await it.space("Set");
  await it.choose("Tool", "killer");
  await it.drag("r1c6 r1c5");
  expect(await it.exported("json")).toMatchObject(puzzle);
  await it.cell("r1c5").click();
  await it.page.getByRole("group", { name: "The clue's number" }).getByText("1").dblclick();
  expect(await it.exported("json")).toMatchObject(puzzle);
  await it.type("r1c5", "9");
  await it.sees("the stored solution no longer fits");
  await it.drag("r3c1 r3c2");
  await it.sees("so it is set aside");
  await it.click("Save");
  await it.sees("Saved in the library");
  await it.page.reload();
  await it.sees("so it is set aside");
  await it.click("Undo");
  await it.choose("Tool", "killer");
  await it.type("r1c5", "1", "1");
  expect((await it.exported("json")).solution).toEqual(SIX.solution);
  await it.gone("set aside");
});

test("keys change the clue that is selected, and no other clue or given", async () => {
  const it = await workbench();
  const tower = (side, line, count) => ({ type: "skyscraper", side, line, count });
  const others = [tower("right", 3, 2), tower("top", 1, 3), tower("bottom", 1, 2)];
  const givens = [".....", ".....", ".2...", ".....", "....."];
  await it.load({ size: 5, regions: "none", givens, rules: [tower("left", 3, 2), ...others] });
  await it.space("Set");
  await it.choose("Tool", "skyscraper");
  await it.type("r3c1", "4");
  expect(await rules(it)).toEqual([tower("left", 3, 4), ...others]);
  await it.type("r3c1", "Delete", "Delete");
  await it.type("r3c2", "5", "Delete");
  await it.sees("No one skyscraper clue is selected");
  await it.choose("Tool", "killer");
  await it.type("r5c5", "3");
  expect(await it.exported("json")).toMatchObject({
    givens,
    rules: [...others, { type: "killer", cells: ["r5c5"], sum: 3 }],
  });
});

test("a prime size has no boxes", async () => {
  const it = await workbench();
  await it.unfold("Grid and global rules");
  await it.choose("Size", "5");
  expect(await it.field("Regions").locator("option").allTextContents()).toEqual(["none", "drawn"]);
  expect((await it.exported("json")).regions).toBe("none");
  await it.choose("Size", "6");
  expect((await it.exported("json")).regions).toBe("boxes");
});
