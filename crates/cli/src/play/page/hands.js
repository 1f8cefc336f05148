// Turns taps, drags and keys into moves. A move with two stops is played by choosing one and then the other.

/** @import { Board, Spot } from "./board.js" */
/** @import { Gesture, Position } from "./gestures.js" */
/** @import { Way } from "./names.js" */
/** @import { Cell, Step } from "./readings.js" */
import { STEPS } from "./names.js";

/**
 * @typedef {object} Table What the hands play on.
 * @property {() => Position} position
 * @property {(job: () => unknown) => void} inTurn Runs the job once the moves before it have been answered.
 * @property {(move: string) => Promise<void>} play
 * @property {() => void} refuse
 * @property {() => void} onChoice
 */

const LEAST_SWIPE_PIXELS = 18;
/** @type {Map<string, Way>} */
const ARROWS = new Map([
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
]);
/** @type {Map<string, Way>} */
const LETTER_ARROWS = new Map([
  ["KeyW", "up"],
  ["KeyS", "down"],
  ["KeyA", "left"],
  ["KeyD", "right"],
]);

export class Hands {
  /** The cell that was tapped first. @type {Cell | null} */
  chosen = null;
  /** The moves that the taps so far could still mean. @type {Gesture[]} */
  open = [];
  /** Where the keyboard is, among the board's spots. */
  #cursor = { row: 0, column: 0 };
  #board;
  #table;

  /** @param {Board} board @param {Table} table @param {HTMLElement} surface Where a swipe may start. */
  constructor(board, table, surface) {
    this.#board = board;
    this.#table = table;
    surface.onpointerdown = (down) => {
      surface.classList.add("pointed");
      if (down.button === 0 && down.isPrimary) this.#follow(down, surface);
    };
    // Chromium takes a quick swipe for a fling even where nothing scrolls, and then spends the next tap on stopping it.
    const holdStill = (/** @type {TouchEvent} */ event) => {
      if (board.spots.length > 0 && event.cancelable) event.preventDefault();
    };
    surface.addEventListener("touchmove", holdStill, { passive: false });
  }

  /** Lets go of what was chosen, and marks the board afresh. */
  release() {
    this.#choose(null, []);
  }

  /** @type {(cell: Cell | null, open: Gesture[]) => void} */
  #choose(cell, open) {
    [this.chosen, this.open] = [cell, open];
    this.#board.mark("chosen", open[0]?.stops[0] ?? (cell === null ? [] : [cell]));
    // Showing where a gem may go would give the game away.
    this.#board.mark(
      "target",
      open.flatMap(({ kind, stops }) => (kind === "piece" ? (stops[1] ?? []) : [])),
    );
    this.#showCursor();
    this.#table.onChoice();
  }

  #showCursor() {
    const spot = this.#board.spots[this.#cursor.row]?.[this.#cursor.column];
    const isNeeded = spot && this.#table.position().gestures.some(({ stops }) => stops.length > 0);
    this.#board.mark("cursor", isNeeded ? [spot.cell] : []);
    if (isNeeded) this.#board.element.setAttribute("aria-activedescendant", spot.element.id);
    else this.#board.element.removeAttribute("aria-activedescendant");
  }

  /** @param {Cell} cell */
  #startingAt(cell) {
    return this.#table.position().gestures.filter(({ stops }) => stops[0]?.includes(cell));
  }

  /** @param {Cell} cell */
  #tap(cell) {
    const ending = this.open.filter(({ stops }) => stops[1]?.includes(cell));
    if (ending.length > 1)
      return this.#choose(
        this.chosen,
        ending.map((it) => ({ ...it, stops: it.stops.slice(0, 1), way: undefined })),
      );
    if (ending[0]) return this.#table.play(ending[0].move);
    if (cell === this.chosen || this.open[0]?.stops[0]?.includes(cell)) return this.release();
    const starting = this.#startingAt(cell);
    const [only] = starting;
    if (only && starting.length === 1 && only.stops.length === 1 && !only.way) return this.#table.play(only.move);
    const hasPairs = this.#table.position().gestures.some(({ kind, stops }) => kind !== "piece" && stops.length === 2);
    if (only || (hasPairs && this.chosen === null)) return this.#choose(cell, starting);
    if (this.chosen !== null) this.#table.refuse();
    return this.release();
  }

  /** @param {Way} way @param {boolean} wantsSecond Of two moves that go one way, such as a push and a pull. */
  #go(way, wantsSecond = false) {
    const moves = this.#table.position().gestures.filter((it) => it.kind === "way" && it.way === way);
    const gesture = moves[wantsSecond ? moves.length - 1 : 0];
    return gesture ? this.#table.play(gesture.move) : this.#table.refuse();
  }

  /** @type {(from: Cell | undefined, to: Cell | undefined, drag: Step) => unknown} */
  #drag(from, to, [down, across]) {
    const starting = from === undefined ? [] : this.#startingAt(from);
    const way = Math.abs(down) > Math.abs(across) ? (down < 0 ? "up" : "down") : across < 0 ? "left" : "right";
    const ending = starting.find(({ kind, stops }) => kind !== "piece" && to !== undefined && stops[1]?.includes(to));
    const miss = (/** @type {Gesture} */ { step = [0, 0] }) => Math.hypot(step[0] - down, step[1] - across);
    const along = starting.filter(({ step }) => step && step[0] * STEPS[way][0] + step[1] * STEPS[way][1] > 0);
    const gesture = ending ?? along.sort((one, other) => miss(one) - miss(other))[0];
    if (gesture) return this.#table.play(gesture.move);
    // A finger that slips within a cell still means a tap.
    if (from !== undefined && from === to && starting.some(({ step }) => !step)) return this.#tap(from);
    this.release();
    return this.#go(way);
  }

  /** @type {(event: PointerEvent) => Spot | undefined} */
  #spotUnder({ clientX, clientY }) {
    return this.#board.spots.flat().find(({ element }) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
    });
  }

  /** @type {(down: PointerEvent, surface: HTMLElement) => void} */
  #follow(down, surface) {
    const from = this.#spotUnder(down);
    const side = from?.element.offsetWidth ?? 1;
    /** @type {(event: PointerEvent) => Step} */
    const dragTo = ({ clientX, clientY }) => [(clientY - down.clientY) / side, (clientX - down.clientX) / side];
    const slides = from ? this.#startingAt(from.cell).filter(({ kind }) => kind === "piece") : [];
    const carried = (slides[0]?.stops[0] ?? []).flatMap((cell) => this.#board.sprites.get(cell) ?? []);
    const carry = (/** @type {Step} */ drag) => {
      const [rows, columns] = drag.map((distance, axis) => {
        const reach = [0, ...slides.map(({ step }) => step?.[axis] ?? 0)];
        return Math.min(Math.max(distance, Math.min(...reach)), Math.max(...reach)) * side;
      });
      for (const drawn of carried) drawn.style.translate = `${columns}px ${rows}px`;
    };
    surface.setPointerCapture(down.pointerId);
    surface.onpointermove = (event) => carry(dragTo(event));
    surface.onpointerup = surface.onpointercancel = (up) => {
      surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
      const [drag, to] = [dragTo(up), this.#spotUnder(up)];
      this.#table.inTurn(async () => {
        if (up.type === "pointerup") {
          if (from) this.#moveCursorTo(from.cell);
          if (Math.hypot(...drag) * side >= LEAST_SWIPE_PIXELS) await this.#drag(from?.cell, to?.cell, drag);
          else await (from ? this.#tap(from.cell) : this.release());
        }
        carry([0, 0]);
      });
    };
  }

  /** @param {Cell} cell */
  #moveCursorTo(cell) {
    for (const [row, spots] of this.#board.spots.entries()) {
      const column = spots.findIndex((spot) => spot.cell === cell);
      if (column >= 0) this.#cursor = { row, column };
    }
  }

  /** @type {(way: Way, isShifted: boolean) => unknown} */
  #arrow(way, isShifted) {
    const named = this.open.filter((gesture) => gesture.way === way);
    if (named[0] && named.length === 1) return this.#table.play(named[0].move);
    if (this.#table.position().gestures.some(({ kind }) => kind === "way")) return this.#go(way, isShifted);
    const [row, column] = [this.#cursor.row + STEPS[way][0], this.#cursor.column + STEPS[way][1]];
    const spots = this.#board.spots[row];
    if (spots && column >= 0) this.#cursor = { row, column: Math.min(column, spots.length - 1) };
    return this.#showCursor();
  }

  /** A key that is the name of a button, a value for the cell at the cursor, or a tube's number. @param {string} key */
  #type(key) {
    const { gestures } = this.#table.position();
    const atCursor = this.#board.spots[this.#cursor.row]?.[this.#cursor.column]?.cell ?? -1;
    const buttons = gestures.filter(({ kind }) => kind === "button" || kind === "symbol");
    const typed = [...this.#startingAt(atCursor), ...buttons].find(({ move, label }) => (label ?? move) === key);
    if (typed) return this.#table.play(typed.move);
    const tube = this.#board.stacking && /\d/.test(key) ? this.#board.spots.flat()[(Number(key) + 9) % 10] : undefined;
    return tube && this.#tap(tube.cell);
  }

  /** Says whether the key was one of the board's. @param {KeyboardEvent} event */
  press({ key, code, shiftKey, target }) {
    const hasWays = this.#table.position().gestures.some(({ kind }) => kind === "way");
    const isAMove = this.#table.position().gestures.some(({ kind, move }) => kind === "button" && move === key);
    const way = ARROWS.get(key) ?? (hasWays && !isAMove ? LETTER_ARROWS.get(code) : undefined);
    if (way || key === "Tab") this.#board.element.parentElement?.classList.remove("pointed");
    if (way) {
      this.#board.element.focus({ preventScroll: true });
      this.#table.inTurn(() => this.#arrow(way, shiftKey));
    } else if (key === "Enter" || key === " ") {
      if (target !== this.#board.element) return false;
      this.#table.inTurn(() => {
        const spot = this.#board.spots[this.#cursor.row]?.[this.#cursor.column];
        return spot && this.#tap(spot.cell);
      });
    } else if (key === "Escape") this.#table.inTurn(() => this.release());
    else if (key.length === 1) this.#table.inTurn(() => this.#type(key));
    else return false;
    return true;
  }
}
