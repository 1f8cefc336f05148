// Draws a position: as a grid, as tubes, or where there is no grid, as the game's own text.

/** @import { Position } from "./gestures.js" */
/** @import { Looks } from "./looks.js" */
/** @import { Cell } from "./readings.js" */
import { element, fill } from "./dom.js";
import { sprite } from "./looks.js";
import { showChanges } from "./motion.js";
import { hasMarkedFloor, outsideOf } from "./outside.js";
import { widthOf } from "./picture.js";
import { cellAt, isEmpty, textAt } from "./readings.js";

/** What can be tapped: a cell, or a tube, which stands for its first cell. @typedef {{cell: Cell, element: HTMLElement}} Spot */
/** @typedef {{inRows: boolean, isReversed: boolean}} Stacking */

const MOST_TUBES_IN_A_ROW = 7;

/** The cells of each row or column, from the bottom of its tube. @type {(rows: string[][], stacking: Stacking, depth: number) => Cell[][]} */
function stacksOf(rows, { inRows, isReversed }, depth) {
  return Array.from({ length: inRows ? rows.length : widthOf(rows) }, (_, lane) => {
    const cells = Array.from({ length: depth }, (_, at) => (inRows ? cellAt(lane, at) : cellAt(at, lane)));
    return isReversed ? cells.reverse() : cells;
  });
}

/** How the rows or columns stand as tubes, if moves pour from one into another. @type {(start: Position, looks: Looks) => Stacking | null} */
function stackingOf({ gestures, picture: { rows } }, looks) {
  const pour = gestures.find(({ kind, stops }) => (kind === "row" || kind === "column") && stops.length === 2);
  if (!pour) return null;
  const inRows = pour.kind === "row";
  const isRoom = (/** @type {Cell} */ cell) =>
    looks.of(textAt(rows, cell)).name === "empty" || textAt(rows, cell) === "|";
  for (const isReversed of [!inRows, inRows]) {
    const stacks = stacksOf(rows, { inRows, isReversed }, inRows ? widthOf(rows) : rows.length);
    const hasNoGap = stacks.every((cells) =>
      cells.every((cell, at) => isRoom(cell) || !cells.slice(0, at).some(isRoom)),
    );
    if (hasNoGap && stacks.flat().some(isRoom)) return { inRows, isReversed };
  }
  return null;
}

export class Board {
  element = element("div", { class: "board", tabindex: 0, "aria-label": "Board" });
  /** As they lie on the screen. @type {Spot[][]} */
  spots = [];
  /** @type {Map<Cell, HTMLElement>} */
  sprites = new Map();
  /** @type {string[][]} */
  #drawn = [];
  #depth = 0;
  #looks;
  #start;
  #outside;
  #hasMarkedFloor;

  /** @param {Position} start @param {Looks} looks */
  constructor(start, looks) {
    this.#looks = looks;
    this.#start = start.picture.rows;
    this.#outside = outsideOf(start, looks);
    this.#hasMarkedFloor = hasMarkedFloor(start, looks);
    this.stacking = stackingOf(start, looks);
  }

  /** @param {Position} position */
  draw(position) {
    const { rows, captions } = position.picture;
    this.sprites = new Map();
    this.element.setAttribute("role", rows.length > 0 ? "grid" : "group");
    if (rows.length === 0) {
      this.spots = [];
      this.element.className = "board text";
      fill(this.element, element("pre", {}, captions.join("\n")));
      return;
    }
    this.spots = this.stacking ? this.#tubes(rows, this.stacking) : this.#grid(position);
    this.element.className = `board ${this.stacking ? "tubes" : `grid ${this.#looks.manner}`}`;
    this.element.classList.toggle("shaped", this.#outside.size > 0);
    this.element.style.setProperty("--rows", String(this.spots.length));
    this.element.style.setProperty("--columns", String(this.spots[0]?.length));
    fill(this.element, ...this.spots.map((row) => element("div", { role: "row" }, ...row.map((it) => it.element))));
    showChanges(this.#drawn, rows, this.sprites, this.#looks, this.stacking !== null);
    this.#drawn = rows;
  }

  /** @type {(cell: Cell, className: string, label: string, ...content: HTMLElement[]) => Spot} */
  #spot(cell, className, label, ...content) {
    const attributes = { role: "gridcell", id: `cell-${cell}`, class: className, "aria-label": label };
    return { cell, element: element("div", attributes, ...content) };
  }

  /** @param {Position} position */
  #grid({ picture: { rows, rowBreaks, columnBreaks, walls } }) {
    const [width, { manner }] = [widthOf(rows), this.#looks];
    return rows.map((_, row) =>
      Array.from({ length: width }, (_, column) => {
        const cell = cellAt(row, column);
        const text = textAt(rows, cell);
        const look = this.#looks.of(text);
        const drawn = sprite(look);
        this.sprites.set(cell, drawn);
        if (look.shape === "wall" || (look.shape === "tile" && (manner === "blocks" || manner === "patches"))) {
          const sides = { north: cellAt(-1, 0), south: cellAt(1, 0), west: -1, east: 1 };
          for (const [side, step] of Object.entries(sides))
            drawn.classList.toggle(side, textAt(rows, cell + step) === text);
        }
        const isOutside = text === "" || (text === " " && this.#outside.has(cell));
        const walled = walls?.get(cell) ?? [];
        const beside = walled.length > 0 ? `; wall to the ${walled.join(", ")}` : "";
        const label = `Row ${row + 1}, column ${column + 1}: ${isOutside ? "outside" : look.name}${beside}`;
        const spot = this.#spot(cell, "cell", label, drawn);
        const { classList } = spot.element;
        classList.toggle("void", isOutside);
        classList.toggle("bare", text === " " && !isOutside && this.#hasMarkedFloor);
        classList.toggle("goal", look.isOnGoal === true);
        classList.toggle("given", manner === "entries" && !isEmpty(textAt(this.#start, cell)));
        classList.toggle("after-row-break", row > 0 && rowBreaks.has(row));
        classList.toggle("after-column-break", column > 0 && columnBreaks.has(column));
        for (const side of walled) classList.add("walled", `wall-${side}`);
        return spot;
      }),
    );
  }

  /** @type {(rows: string[][], stacking: Stacking) => Spot[][]} */
  #tubes(rows, stacking) {
    this.#depth = Math.max(this.#depth, stacking.inRows ? widthOf(rows) : rows.length);
    this.element.style.setProperty("--depth", String(this.#depth));
    const tubes = stacksOf(rows, stacking, this.#depth).map((cells, lane) => {
      const [glass, names] = [element("div", { class: "glass" }), /** @type {string[]} */ ([])];
      for (const cell of cells) {
        const look = this.#looks.of(textAt(rows, cell));
        if (look.name === "empty" || textAt(rows, cell) === "|") continue;
        const drawn = sprite(look);
        this.sprites.set(cell, drawn);
        glass.append(drawn);
        names.push(look.name);
      }
      const label = `Tube ${lane + 1}: ${names.length > 0 ? `from the bottom, ${names.join(", ")}` : "empty"}`;
      const number = element("span", { class: "number", "aria-hidden": "true" }, String(lane + 1));
      return this.#spot(Math.min(...cells), "tube", label, glass, number);
    });
    const rowCount = Math.ceil(tubes.length / MOST_TUBES_IN_A_ROW);
    const length = Math.ceil(tubes.length / rowCount);
    return Array.from({ length: rowCount }, (_, row) => tubes.slice(row * length, (row + 1) * length));
  }

  /** Gives the class to the spots of these cells, and takes it from the others. @type {(className: string, cells: Cell[]) => void} */
  mark(className, cells) {
    const marked = new Set(cells);
    for (const { cell, element } of this.spots.flat()) {
      element.classList.toggle(className, marked.has(cell));
      if (className === "chosen") element.setAttribute("aria-selected", String(marked.has(cell)));
    }
  }
}
