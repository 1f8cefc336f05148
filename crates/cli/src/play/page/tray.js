// The buttons under the board: arrows, colours, values for the chosen cell, and every other move.

/** @import { Gesture, Position } from "./gestures.js" */
/** @import { Looks } from "./looks.js" */
import { button, element, fill } from "./dom.js";
import { sprite } from "./looks.js";
import { COLOUR_NAMES } from "./names.js";

const PAD = /** @type {const} */ (["left", "up", "down", "right"]);

/** How this level is played, in a sentence. @type {(start: Position, hasTubes: boolean) => string} */
export function howToPlay({ gestures }, hasTubes) {
  const { kind, stops, step, label } = gestures.find((it) => it.kind !== "button") ?? { kind: "button", stops: [] };
  if (kind === "button") return "Choose a move.";
  if (kind === "way") return "Swipe, or use the arrow keys.";
  if (kind === "piece") return "Drag a piece, or tap it and its new place.";
  if (kind === "symbol") return "Tap a tile, or its button.";
  if (hasTubes) return "Tap a tube, then the one to pour into.";
  if (stops.length === 2)
    return step ? "Drag a piece, or tap it and its new place." : `Tap one ${kind}, and then another.`;
  if (step) return `Swipe a ${kind}, or tap it and choose.`;
  return label ? `Tap a ${kind}, then what goes there.` : `Tap a ${kind}.`;
}

export class Tray {
  element = element("div", { class: "tray", role: "group", "aria-label": "Moves" });
  #hasPad = false;
  #looks;
  #play;

  /** @param {Looks} looks @param {(move: string) => void} play */
  constructor(looks, play) {
    this.#looks = looks;
    this.#play = play;
  }

  /** @type {(position: Position, open: Gesture[], hinted: string | null) => void} */
  draw({ gestures }, open, hinted) {
    const ways = gestures.filter(({ kind }) => kind === "way");
    // `bus up` passes for a direction until a second piece can move.
    if (gestures.some(({ kind }) => kind === "piece")) this.#hasPad = false;
    this.#hasPad ||= ways.length > 0;
    const onPad = PAD.map((way) => ways.find((gesture) => gesture.way === way));
    const pad = PAD.map((way, at) => {
      const move = onPad[at]?.move;
      const attributes = {
        class: `arrow ${way}`,
        "aria-label": way,
        "aria-disabled": move ? undefined : "true",
        "data-hinted": move === hinted,
      };
      return button(null, () => move && this.#play(move), attributes);
    });
    const others = gestures.filter((it) => ["button", "symbol", "way"].includes(it.kind) && !onPad.includes(it));
    const offered = [...open.filter(({ stops }) => stops.length === 1), ...others];
    const focused = this.element.contains(document.activeElement)
      ? document.activeElement?.getAttribute("aria-label")
      : null;
    const buttons = [...(this.#hasPad ? pad : []), ...offered.map((gesture) => this.#button(gesture, hinted))];
    fill(this.element, ...buttons);
    if (focused) (buttons.find((it) => it.getAttribute("aria-label") === focused) ?? buttons[0])?.focus();
  }

  /** @type {(gesture: Gesture, hinted: string | null) => HTMLElement} */
  #button({ move, kind, label }, hinted) {
    const isErasure = label === "0" && this.#looks.manner === "entries";
    const text = isErasure ? "Erase" : kind === "symbol" ? move : (label ?? move);
    const colour = COLOUR_NAMES.get(move.toLowerCase());
    const swatch = kind === "symbol" ? this.#looks.of(label ?? "") : colour && { shape: "tile", name: move, colour };
    const made = button(swatch && label === move ? null : text, () => this.#play(move), {
      "aria-label": text,
      "data-hinted": move === hinted,
    });
    if (swatch) made.prepend(sprite(swatch));
    return made;
  }
}
