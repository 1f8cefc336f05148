import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { DESKTOP, PHONE } from "../support/player";
import { ROOT } from "../support/site";
import { example, SMALL, workbench } from "./bench";

test.each([
  ["phone", PHONE],
  ["desktop", DESKTOP],
])("on a %s every workspace fits, and axe finds nothing", async (device, options) => {
  const it = await workbench(options);
  const faults = [];
  await it.page.evaluate(axe.source);
  const inspect = async (name) => {
    await it.page.evaluate("scrollTo(0, 0)");
    await it.page.screenshot({ path: join(ROOT, `target/screenshots/workbench-${device}-${name}.png`) });
    const { violations } = await it.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    faults.push(...violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`));
    if ((await it.page.evaluate("document.documentElement.scrollWidth")) > options.viewport.width)
      faults.push(`${name} scrolls sideways`);
  };
  await it.load(example("fog"));
  await it.click("Save");
  await it.sees("Saved in the library");
  await inspect("fog");
  await it.load(example("killer"));
  await it.type("r1c1", "Control+Shift+Digit2", "ArrowRight", "Control+Shift+Digit5", "Shift+Digit1", "Shift+Digit2");
  await it.takeHint();
  await it.takeHint(() => inspect("play"));
  await it.space("Helpers");
  await it.type("r2c1");
  await it.click("Cages");
  await inspect("helpers");
  await it.click("Save");
  await it.sees("Saved in the library");
  await it.load(example("thermo-arrow"));
  await it.space("Set");
  await it.choose("Tool", "thermometer");
  await it.click("Analyse");
  await it.sees("Unique.");
  await inspect("set");
  await it.space("Solve");
  await it.click("Solve by logic");
  await it.click("Next step");
  await inspect("solve");
  await it.space("Generate");
  await it.field("Puzzles").fill("3");
  await it.click("Make puzzles");
  await it.sees("3 puzzles proved unique");
  await inspect("generate");
  await it.space("Library");
  await it.unfold("Examples");
  await it.sees("2 of 2 projects");
  await inspect("library");
  await it.click("Export");
  await inspect("export");
  await it.click("Close");
  await it.click("Import");
  await it.page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill(JSON.stringify(example("lines")));
  await inspect("import");
  expect(faults).toEqual([]);
});

test("on a phone, taps select many cells, the one pad stays in view, and the board zooms and pans", async () => {
  const it = await workbench(PHONE);
  await it.load(SMALL);
  await it.button("Multi").tap();
  for (const cell of ["r1c2", "r2c1", "r1c1"]) await it.cell(cell).tap();
  expect(await it.selected()).toEqual([1, 4]);
  await it.page.evaluate("scrollTo(0, 300)");
  const { y, height } = await it.page.getByRole("group", { name: "Number pad" }).boundingBox();
  expect(y > 500 && y + height < PHONE.viewport.height).toBe(true);
  await it.page.locator('[data-digit="3"]').tap();
  expect(await it.label("r2c1")).toMatch("column 1, 3,");

  const width = async () => Math.round((await it.grid.boundingBox()).width);
  const fitted = await width();
  for (let taps = 0; taps < 4; taps++) await it.button("Zoom in").tap();
  expect((await width()) / fitted).toBeCloseTo(2, 1);
  await it.button("Pan").tap();
  await it.sees("Pan mode is on");
  await it.page.locator(".wb-view").tap();
  expect(await it.selected()).toEqual([1, 4]);
  await it.page.reload();
  await it.sees("200%");
  await it.cell("r1c1").press("Control+0");
  await it.sees("100%");
});
