// On a small phone, either way up, what matters is in view and nothing moves under a finger.

import { join } from "node:path";
import { expect, test } from "vitest";
import { doubleTap, flakyStorage, inView, phone } from "../support/hands";
import { ROOT } from "../support/site";
import { example, workbench } from "./bench";

test.each([
  [360, 640],
  [740, 360],
  [320, 568],
])("at %ix%i the board, the rule, a conflict, a hint and a warning keep their places", async (width, height) => {
  const it = await workbench({ ...phone(width, height), prepare: flakyStorage });
  const killer = example("killer");
  const card = it.page.getByRole("region", { name: "Hints" });
  const parts = [it.grid, card, it.page.getByRole("group", { name: "Number pad" }), it.button("Undo")];
  const places = () => Promise.all(parts.map((part) => part.boundingBox()));
  const shoot = (name) =>
    it.page.screenshot({ path: join(ROOT, `target/screenshots/workbench-${width}x${height}-${name}.png`) });
  await it.load(killer);
  for (const part of parts) await inView(part);
  await inView(card.getByText("Digits in a dashed cage"));
  const before = await places();
  expect(before[0].x + before[0].width <= before[1].x || before[0].y + before[0].height <= before[1].y).toBe(true);
  await shoot("rule");
  for (const cell of ["r1c1", "r1c2"]) {
    await it.cell(cell).tap();
    await doubleTap(it.page.locator('[data-digit="5"]'));
  }
  await inView(card.getByText(/repeats 5/));
  expect(await places()).toEqual(before);
  for (const next of ["Get a hint", "Erase what is wrong", "Get a hint", "Name the technique", "Explain why"]) {
    await it.button(next).click();
    expect(await places()).toEqual(before);
  }
  await it.button("Show the effect").waitFor();
  await shoot("hint");
  const total = await it.page.locator(".wb-view .mark-killer text").first().getAttribute("font-size");
  expect(total / 64).toBeGreaterThan(0.3);
  await it.space("Set");
  await inView(it.grid);
  await shoot("set");

  await it.load({ size: 9, regions: "boxes", metadata: { rules: "Normal sudoku rules apply. No 5 touches a 6." } });
  await inView(it.button("Restore"));
  await inView(card.getByText("Not enforced"));
  await inView(card.getByText(/^No 5 touches a 6/));
  const offered = await places();
  await shoot("offer");
  await it.button("Later").tap();
  await it.gone("Unsaved work");
  expect(await places()).toEqual(offered);
  await it.page.evaluate("isFull = true");
  await it.type("r1c1", "1");
  await inView(it.page.getByRole("alert").getByText("storage is full"));
  expect(await places()).toEqual(offered);
  await shoot("full");
});
