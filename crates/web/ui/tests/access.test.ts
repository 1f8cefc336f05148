import { mkdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { DESKTOP, levelsOf, PHONE, visit } from "./support/player";
import { ROOT } from "./support/site";
import { tour } from "./support/tour";

const SHOTS = join(ROOT, "target/screenshots");

test.each([
  ["phone", PHONE],
  ["desktop", DESKTOP],
])(
  "on a %s every screen fits, is still under reduced motion and has no serious axe finding",
  async (device, options) => {
    const player = await visit({ ...options, tutorial: true });
    const { page } = player;
    const faults = [];
    mkdirSync(SHOTS, { recursive: true });
    await tour(player, async (screen) => {
      await page.screenshot({ path: join(SHOTS, `${device}-${screen}.png`) });
      if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
      for (const { id, impact, nodes } of violations) {
        if (["serious", "critical"].includes(impact)) faults.push(`${screen}: ${id} at ${nodes[0].html}`);
      }
      if ((await page.evaluate("document.documentElement.scrollWidth")) > options.viewport.width) {
        faults.push(`${screen} scrolls sideways`);
      }
      if (await page.evaluate("document.getAnimations().length")) faults.push(`${screen} moves`);
    });
    expect(faults).toEqual([]);
  },
  600_000,
);

test("the grid is one tab stop with a visible focus, and its cells tell their clues", async () => {
  const { page, openLevel, win } = await visit({ reducedMotion: "no-preference" });
  const [level] = levelsOf("skyline");
  await openLevel("skyline", level);
  const stops = [];
  for (let presses = 0; presses < 10; presses++) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => [document.activeElement.role, getComputedStyle(document.activeElement).outlineStyle]),
    );
  }
  expect(stops.filter(([role]) => role === "gridcell")).toHaveLength(1);
  expect(stops.map(([, outline]) => outline)).toEqual(Array(10).fill("solid"));
  expect(await page.getByRole("row").count()).toBe(level.board.size);
  expect(await page.getByRole("gridcell", { name: /must show \d towers? from the/ }).count()).toBeGreaterThan(0);
  await win("skyline", level);
  await expect.poll(() => page.evaluate("document.activeElement.textContent")).toMatch("Next level");
  expect(
    await page
      .locator(".rising")
      .first()
      .evaluate((it) => getComputedStyle(it).animationName),
  ).toBe("rise");
});
