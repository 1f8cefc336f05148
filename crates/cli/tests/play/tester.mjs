// A tester in Chromium. A visit fails its test if the page throws, or asks any other site for anything.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { BUILT } from "./project.mjs";

export const DEVICES = {
  phone: { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

let browser;
after(async () => (await browser)?.close());

export async function visit(t, link, { device = "desktop", name = "Ada", hasFakeClock = false } = {}) {
  const executablePath = process.env.LEVELWRIGHT_CHROMIUM;
  if (!executablePath) throw new Error("run `cargo xtask test`, or set LEVELWRIGHT_CHROMIUM to Chromium's path");
  browser ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await (await browser).newContext({ ...DEVICES[device], reducedMotion: "reduce" });
  context.setDefaultTimeout(Number(process.env.LEVELWRIGHT_PATIENCE ?? 60_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => request.url().startsWith(link) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (hasFakeClock) await context.clock.install();
  const tester = new Tester(await context.newPage(), device);
  await tester.page.goto(link);
  if (name) await tester.signIn(name);
  return tester;
}

class Tester {
  constructor(page, device) {
    this.page = page;
    this.device = device;
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  link = (name) => this.page.getByRole("link", { name });
  cell = (row, column) => this.page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });
  sees = (text) => this.page.getByText(text).first().waitFor();
  hasMade = (count) => this.page.locator(`.level[data-moves="${count}"]`).waitFor();
  stars = () => this.page.getByRole("region", { name: "Result" }).getByRole("img").getAttribute("aria-label");
  touch = (target) => (this.device === "phone" ? target.tap() : target.click());

  async signIn(name) {
    await this.page.getByLabel("Your name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.button("Change name").waitFor();
  }

  async open(name) {
    await this.touch(this.link(`${name},`));
    await this.page.getByRole("heading", { name, exact: true }).waitFor();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** From the middle of a cell, by so many cells down and across: with a finger on a phone, or else the mouse. */
  async drag(cell, down, across) {
    const { x, y, width, height } = await cell.boundingBox();
    const from = { x: x + width / 2, y: y + height / 2 };
    const to = { x: from.x + across * width, y: from.y + down * height };
    if (this.device === "phone") {
      this.screen ??= await this.page.context().newCDPSession(this.page);
      for (const [type, touchPoints] of [
        ["touchStart", [from]],
        ["touchMove", [to]],
        ["touchEnd", []],
      ]) {
        await this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      return;
    }
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y);
    await this.page.mouse.up();
  }

  /** Saves a screenshot, and holds the screen to axe and to the window's width. */
  async inspect(name) {
    await this.page.screenshot({ path: join(BUILT, `screenshots/play-${name}-${this.device}.png`), fullPage: true });
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`),
      [],
    );
    assert.equal(await this.page.evaluate("document.documentElement.scrollWidth"), DEVICES[this.device].viewport.width);
  }
}
