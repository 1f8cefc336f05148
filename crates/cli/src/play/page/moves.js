// The list of every legal move by its name, for when the page has guessed a gesture wrongly.

/** @import { Position } from "./gestures.js" */
import { button, element, fill } from "./dom.js";

export class MoveList {
  #list = element("div", { class: "tray" });
  #summary = element("summary", {}, "All moves");
  element = element("details", { class: "moves", hidden: true }, this.#summary, this.#list);
  /** @type {string[]} */
  #moves = [];
  #play;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#play = play;
    this.element.addEventListener("toggle", () => {
      this.#fill();
      if (this.element.open) this.element.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Position} position */
  draw({ choices, gestures, outcome }) {
    // Once shown it stays, so that the board does not jump.
    if (gestures.some(({ kind }) => kind !== "button")) this.element.hidden = false;
    this.#moves = outcome === "playing" ? choices.map(({ name }) => name) : [];
    this.#fill();
  }

  #fill() {
    const focused = this.#list.querySelector(":focus");
    // A position may have hundreds of moves, so a closed list is left empty.
    const moves = this.element.open ? this.#moves : [];
    const buttons = moves.map((move) => button(move, () => this.#play(move)));
    fill(this.#list, ...buttons, moves.length === 0 ? element("p", { class: "quiet" }, "No move is left.") : null);
    if (focused) (buttons.find((it) => it.textContent === focused.textContent) ?? this.#summary).focus();
  }
}
