// What the workbench says holds now, and is in a setter's words.

import { expect, test } from "vitest";
import { inPlainWords } from "../../src/workbench/engine/plain";
import { SIX, SMALL, workbench } from "./bench";

test("a verdict goes with the grid, the text or the puzzle that it was about", async () => {
  const it = await workbench({ permissions: ["clipboard-write"] });
  await it.load(SMALL);
  await it.space("Solve");
  await it.field("Its digits, row by row").fill("1243 3421 4312 2134");
  await it.click("Judge it");
  await it.sees("It is a solution");
  await it.field("Its digits, row by row").press("Backspace");
  await it.gone("It is a solution");

  await it.click("Export");
  await it.click("Copy");
  await it.sees("Copied.");
  await it.choose("Format", "json");
  await it.gone("Copied.");
  await it.click("Close");

  await it.space("Set");
  await it.click("Check uniqueness");
  await it.click("Analyse");
  await it.sees("Unique.");
  await it.type("r1c1", "Delete");
  await it.sees("Out of date");
  await it.gone(/Unique\.|Exactly one/);
  await it.click("New");
  await it.gone(/Out of date|Unique\.|Exactly one/);
  await it.choose("Tool", "killer");
  await it.drag("r1c1 r1c2");
  await it.sees("Added cage");
  await it.click("Undo");
  await it.gone("Added cage");
});

test("a control shows the puzzle, and not a change that was refused", async () => {
  const it = await workbench();
  await it.load({ ...SIX, fog: { radius: 1, lights: ["r1c1"] } });
  await it.space("Set");
  await it.unfold("Grid and global rules");
  await it.field("non-consecutive rule").click();
  await it.sees("does not fit the fog's solution");
  expect(await it.field("non-consecutive rule").isChecked()).toBe(false);
  await it.choose("Regions", "drawn");
  await it.sees("Drag over the cells of a region to draw it");
  expect(await it.field("Regions").inputValue()).toBe("boxes");
});

test("no parser's words reach a person", async () => {
  const it = await workbench();
  const withRule = (rule) => JSON.stringify({ ...SMALL, rules: [rule] });
  await it.click("Import");
  for (const text of [
    '{"size": 4, "regions": "boxes", "kind": 1}',
    '{"kind": "levelwright-library", "format": 1, "projects": []}',
    '{"size": 4, "regions": "boxes",',
    '{"size": 4 "regions": "boxes"}',
    '{"size": "four", "regions": "boxes"}',
    withRule({ type: "snake" }),
    withRule({ type: "killer" }),
    withRule({ type: "skyscraper", side: "top", line: 1, count: 300 }),
    withRule({ type: "white-dot", cells: ["r1c1", "r2c2"] }),
  ]) {
    await it.page.getByRole("dialog").getByRole("textbox").fill(text);
    const refusal = await it.page.getByRole("dialog").locator(".wb-trouble").textContent();
    expect(refusal).not.toMatch(/`|unknown (field|variant)|expected|invalid|EOF|\bu\d+\b|rule \d|missing field/i);
  }
  expect(inPlainWords("TypeError: Failed to fetch")).toMatch("check the connection");
  for (const spoiler of [
    "a cage is only drawn, since the stored solution breaks it: the cage at r6c5 adds up to 3",
    "the stored solution was left out: r1c6 is 6 and r1c5 is 4",
  ])
    expect(inPlainWords(spoiler)).toMatch(/^\D+$/);
});

test("a search whose engine cannot be fetched says so, and works once it can be", async () => {
  const it = await workbench();
  await it.load(SMALL);
  await it.space("Set");
  await it.context.route("**/*.wasm", (route) => route.abort());
  await it.click("Check uniqueness");
  await it.sees(/check the connection/);
  await it.context.unroute("**/*.wasm");
  await it.click("Check uniqueness");
  await it.sees("Exactly one solution.");
  await it.gone(/check the connection/);
});

test("a failed download is told, and is not left uncaught, when the question is slow to reach the worker", async () => {
  const it = await workbench();
  await it.load(SMALL);
  await it.space("Set");
  await it.context.route("**/*.wasm", (route) => route.abort());
  await it.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      setTimeout(() => post.apply(this, message), 2000);
    };
  });
  await it.click("Check uniqueness");
  await it.sees(/check the connection/);
});

test("the lab tells two dots apart and selects what is clicked, and a level warns of several solutions", async () => {
  const it = await workbench();
  const dots = [
    ["r1c1", "r1c2"],
    ["r1c1", "r2c1"],
  ].map((cells) => ({ type: "white-dot", cells }));
  await it.load({ size: 4, regions: "boxes", givens: ["2134", "3421", "1243", "4312"], rules: dots });
  await it.space("Set");
  await it.click("Analyse");
  await it.unfold("18 redundant");
  await it.click("the white dot between r1c1 and r2c1");
  await expect.poll(it.selected).toEqual([0, 4]);
  await it.keys("Delete");
  expect((await it.exported("json")).rules).toEqual([dots[0]]);
  await it.click("New");
  await it.click("Export");
  await it.sees("It has several solutions, so a plan will refuse it.");
});

test("the helpers keep repeats out of a row, follow the selection's total, and remember what was ruled out", async () => {
  const it = await workbench();
  await it.load({ size: 9, regions: "boxes", rules: [{ type: "killer", cells: ["r5c1", "r5c2"], sum: 9 }] });
  await it.space("Helpers");
  await it.drag("r1c8 r1c9");
  await it.field("Total").fill("14");
  await it.field("Digits may repeat").check();
  await it.sees("2 combinations.");
  await it.gone(/^77$/);
  await it.drag("r3c6 r4c7");
  await it.sees("Type the total of these cells.");
  await it.field("Total").fill("14");
  await it.button("Rule out 77").waitFor();
  await it.drag("r5c1 r5c2");
  await it.click("Rule out 45");
  expect(await it.field("Total").inputValue()).toBe("9");
  await it.space("Set");
  await it.type("r9c9", "1");
  await it.space("Helpers");
  await it.drag("r5c2 r5c1");
  await it.sees("3 combinations.");
});

test("Generate offers only sizes that it can make, and keeps what was finished when it is cancelled", async () => {
  const it = await workbench();
  const sizes = () => it.field("Size").locator("option").allTextContents();
  await it.space("Generate");
  expect(await sizes()).toEqual(["4", "6", "8", "9", "12", "16"]);
  await it.field("anti-king").check();
  await expect.poll(sizes).not.toContain("4");
  await it.field("skyscrapers").check();
  await expect.poll(sizes).toEqual(["3", "4", "5", "6", "7", "8", "9"]);
  await it.choose("Size", "8");
  await it.choose("Grade", "master");
  await it.field("Puzzles").fill("12");
  await it.click("Make puzzles");
  await it.page.locator(".wb-card").first().waitFor();
  await it.click("Cancel");
  await it.sees(/That is \d+ of 12/);
  expect(await it.page.locator(".wb-card").count()).toBeGreaterThan(0);
});
