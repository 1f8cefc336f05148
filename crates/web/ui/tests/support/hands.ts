// What a finger does, and what it sees.

import { expect } from "vitest";
import { levelsOf, PHONE, visit } from "./player";

export const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });

/** Two quick taps, by default on the middle of `locator`, whatever lies there by the second. */
export async function doubleTap(locator, shares = [0.5, 0.5]) {
  const page = locator.page();
  await locator.tap({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  const finger = await page.context().newCDPSession(page);
  // The taps carry their own times, so that a busy machine cannot make them two single ones.
  const start = Date.now() / 1000;
  for (const [at, share] of shares.entries()) {
    const [after, touchPoints] = [at * 0.15, [{ x: x + width * share, y: y + height / 2 }]];
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp: start + after });
    await finger.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: start + after + 0.04,
    });
    await page.waitForTimeout(150);
  }
}

export async function inView(locator) {
  const screen = locator.page().viewportSize();
  const isWhole = async () => {
    const { x, y, width, height } = await locator.boundingBox();
    return x >= 0 && y >= 0 && x + width <= screen.width + 0.5 && y + height <= screen.height + 0.5;
  };
  await expect.poll(isWhole).toBe(true);
}

/** The places of everything that a finger may be on its way to. */
export function places(page) {
  return page
    .locator(".board, .key, .tool, .felt .button")
    .evaluateAll((all) =>
      all.map((it) => [it.offsetWidth, it.offsetHeight, it.parentElement.getBoundingClientRect().y]),
    );
}

/** Opens a game's first level with these keys changed. */
export async function onLevel(game, change, options = {}) {
  const prepare = async (setting) => {
    setting.site.edit(`${game}/pack-1.json`, (pack) => Object.assign(pack.levels[0], change));
    await options.prepare?.(setting);
  };
  const player = await visit({ ...options, prepare });
  await player.openLevel(game, levelsOf(game)[0]);
  return player;
}

/** Asks for a hint, and goes through its stages up to Place it. */
export async function toLastStage({ page, button }) {
  await page.bringToFront();
  const card = page.locator(".lesson");
  if (!(await card.count())) await button("Hint").click();
  await card.waitFor();
  while (!(await button("Place it").count())) {
    const before = await card.textContent();
    await card.locator(".primary").click();
    await expect.poll(() => card.textContent()).not.toBe(before);
  }
}

/** A stand-in for a browser that closes its IndexedDB connections, or for a while refuses to write. */
export function flakyStorage({ context }) {
  return context.addInitScript(() => {
    const [{ open }, { put }, opened] = [IDBFactory.prototype, IDBObjectStore.prototype, []];
    IDBFactory.prototype.open = function (...names) {
      const request = open.apply(this, names);
      request.addEventListener("success", () => opened.push(request.result));
      return request;
    };
    IDBObjectStore.prototype.put = function (...record) {
      if (window.isFull) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, record);
    };
    window.closeConnections = () => opened.splice(0).map((database) => database.close()).length;
    if (!navigator.storage) return;
    navigator.storage.persist = async () => {
      window.askedToPersist = true;
      return true;
    };
  });
}

/** A tab that hears nothing from the others, as one that is asleep. */
export const deafen = ({ page }) =>
  page.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
