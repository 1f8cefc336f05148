// Where the focus, the scroll and a click end up.

import { expect, test } from "vitest";
import { DESKTOP, PHONE } from "../support/player";
import { SMALL, workbench } from "./bench";

test("the board keeps its keys after a click on a button, and a drag on it never starts an import", async () => {
  const it = await workbench(DESKTOP);
  await it.load(SMALL);
  await it.click("Fill candidates");
  await it.keys("ArrowRight", "ArrowDown");
  await expect.poll(it.selected).toEqual([5]);
  await it.click("Corner");
  await it.keys("Space");
  await expect.poll(() => it.button("Centre").getAttribute("aria-pressed")).toBe("true");
  await it.click("Clean notes");
  await it.keys("Control+a");
  await expect.poll(it.selected).toHaveLength(16);
  await it.field("Name").fill("Before the guess");
  await it.keys("ArrowLeft", "Enter");
  await it.button("Return to Before the guess").waitFor();
  expect(await it.selected()).toHaveLength(16);
  await it.page.evaluate("getSelection().selectAllChildren(document.body)");
  await it.drag("r2c1 r2c2 r2c3");
  await expect.poll(it.selected).toEqual([4, 5, 6]);
  expect(await it.page.getByRole("dialog").count()).toBe(0);
});

test("on a phone, a puzzle opened from the foot of the library starts with its board in view", async () => {
  const it = await workbench(PHONE);
  await it.space("Library");
  await it.unfold("Examples");
  await it.click("Warm Arrows");
  await expect.poll(async () => (await it.grid.boundingBox()).y).toBeGreaterThan(0);
});

test("a click anywhere in a cell of the margin draws a little killer", async () => {
  const it = await workbench(DESKTOP);
  await it.choose("Tool", "little-killer");
  await it.button("Diagonal from r1c1 to r9c9").waitFor();
  const { x, y, width } = await it.cell("r1c1").boundingBox();
  for (const [right, down] of [
    [-0.5, -0.5],
    [4.45, -0.9],
    [4.55, -0.9],
    [9.9, 1.1],
  ])
    await it.page.mouse.click(x + right * width, y + down * width);
  expect((await it.exported("json")).rules).toMatchObject([
    { start: "r1c1", direction: "down-right" },
    { start: "r1c4", direction: "down-left" },
    { start: "r1c6", direction: "down-right" },
    { start: "r3c9", direction: "down-left" },
  ]);
});

test("Set counts short regions, shows its limits whole, and keeps a refusal clear of the board", async () => {
  const it = await workbench(DESKTOP);
  await it.choose("Tool", "regions");
  await it.sees("Every region has 9 cells.");
  await it.drag("r1c3 r1c4");
  await it.sees("3 regions of fewer than 9 cells.");
  await it.keys("Delete");
  await it.sees("2 regions of fewer than 9 cells. 2 cells in no region.");
  await it.unfold("Limits");
  expect(await it.field("Guesses in all").evaluate((field) => field.scrollWidth - field.clientWidth)).toBe(0);
  await it.unfold("Fog and solution");
  await it.click("Add fog");
  await it.sees("This needs a solution");
  await it.page.evaluate("scrollTo(0, 300)");
  const refusal = await it.page.locator(".wb-status").boundingBox();
  expect((await it.grid.boundingBox()).y).toBeGreaterThan(refusal.y + refusal.height);
});

test("a colour leaves a cage's total dark, and Sums answers before any cells are chosen", async () => {
  const it = await workbench(DESKTOP);
  await it.load({ size: 4, regions: "boxes", rules: [{ type: "killer", cells: ["r1c1", "r1c2"], sum: 7 }] });
  await it.type("r1c1", "Control+Shift+Digit4");
  await it.cell("r1c1").locator(".wb-colours").waitFor();
  const clip = await it.page.locator(".wb-view .mark-killer text").boundingBox();
  const leastRed = await it.page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas.drawImage(picture, 0, 0);
      const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
      return Math.min(...data.filter((_, at) => at % 4 === 0));
    },
    [...(await it.page.screenshot({ clip: { ...clip, y: clip.y + clip.height / 3, height: clip.height / 3 } }))],
  );
  expect(leastRed).toBeLessThan(100);
  await it.space("Helpers");
  await it.field("Total").fill("7");
  await it.button("Rule out 124").waitFor();
  await it.drag("r1c1 r1c2");
  await it.button("Rule out 34").waitFor();
});
