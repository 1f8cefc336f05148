// How a run of picked cells becomes a clue. The engine alone says whether the clue is well formed.

import { cellName } from "../../grid/cells";
import type { Clue } from "../engine/types";
import { digitsIn } from "./marks";

export const GESTURES = {
  line: "Drag along it, from its start.",
  area: "Drag over its cells.",
  cell: "Click a cell to mark it, and again to clear it.",
  edge: "Click the edge between two cells, or drag across it.",
  inequality: "Click an edge on the smaller cell's side, or drag from smaller to larger.",
  block: "Click the corner where four cells meet.",
  arrow: "Drag from the bulb to the tip.",
  clone: "Pick the cells, then with Ctrl or Multi their copies in the same order, and press Draw.",
  outside: "Click in the margin, or drag inwards from the edge along a row or column.",
  slant: "Click an arrow in the margin, or drag inwards from the edge along a diagonal.",
  global: "It holds over the whole grid.",
};

export interface Tool {
  gesture: keyof typeof GESTURES;
  /** The key of the clue's number, and what it is unless another is typed. */
  field?: [key: string, usual: string];
}

/** Any kind that is not here is a plain line. */
const TOOLS: Record<string, Tool> = {
  "extra-region": { gesture: "area" },
  killer: { gesture: "area", field: ["sum", ""] },
  clone: { gesture: "clone" },
  quadruple: { gesture: "block", field: ["digits", "1"] },
  arrow: { gesture: "arrow", field: ["bulb", "1"] },
  whispers: { gesture: "line", field: ["gap", "5"] },
  "white-dot": { gesture: "edge", field: ["difference", "1"] },
  "black-dot": { gesture: "edge", field: ["ratio", "2"] },
  xv: { gesture: "edge", field: ["sum", "10"] },
  inequality: { gesture: "inequality" },
  "x-sum": { gesture: "outside", field: ["sum", "10"] },
  skyscraper: { gesture: "outside", field: ["count", "2"] },
  sandwich: { gesture: "outside", field: ["sum", "0"] },
  "little-killer": { gesture: "slant", field: ["sum", "10"] },
};
const LARGEST_SIZE = 16;
const CELL_MARKS = ["minimum", "maximum", "odd", "even", "row-indexer", "column-indexer", "box-indexer"];

export function toolOf({ id, negatable }: { id: string; negatable: boolean }): Tool {
  return TOOLS[id] ?? { gesture: !negatable ? "global" : CELL_MARKS.includes(id) ? "cell" : "line" };
}

/** The clue with the number that was typed for it. */
export function numbered(clue: Clue, { field }: Tool, typed: string): Clue {
  if (!field || field[0] === "bulb") return clue;
  const [key, text] = [field[0], typed.trim() || field[1]];
  if (key === "digits") return { ...clue, digits: digitsIn(text) };
  if (!/^\d{0,3}$/.test(text)) throw new Error(`the ${key} must be a whole number, not "${text}"`);
  if (key !== "sum" && Number(text) > LARGEST_SIZE) throw new Error(`the ${key} cannot be as large as ${text}`);
  return { ...clue, [key]: text ? Number(text) : undefined };
}

function places({ gesture }: Tool, picked: readonly number[], size: number, typed: string): object[] {
  const name = (cell: number): string => cellName(cell, size);
  const cells = picked.map(name);
  const [from = 0, to = from] = picked;
  const [row, column] = [Math.floor(from / size), from % size];
  const [down, right] = [Math.floor(to / size) - row, (to % size) - column];
  const split = gesture === "clone" ? cells.length >> 1 : Number(typed) || 1;
  switch (gesture) {
    case "cell":
      return cells.map((cell) => ({ cell }));
    case "area":
    case "block":
      return [{ cells: picked.toSorted((a, b) => a - b).map(name) }];
    case "arrow":
      return [{ bulb: cells.slice(0, split), cells: cells.slice(split) }];
    case "clone":
      return [{ cells: cells.slice(0, split), copy: cells.slice(split) }];
    case "outside": {
      const [along, start] = down ? [down, row] : [right, column];
      if (!down === !right || start !== (along > 0 ? 0 : size - 1)) throw new Error(GESTURES.outside);
      const side = down ? (down > 0 ? "top" : "bottom") : right > 0 ? "left" : "right";
      return [{ side, line: (down ? column : row) + 1 }];
    }
    case "slant":
      if (!down || Math.abs(down) !== Math.abs(right)) throw new Error(GESTURES.slant);
      return [{ start: cells[0], direction: `${down > 0 ? "down" : "up"}-${right > 0 ? "right" : "left"}` }];
    default:
      return [{ cells }];
  }
}

export function cluesOf(type: string, tool: Tool, picked: readonly number[], size: number, typed: string): Clue[] {
  return places(tool, picked, size, typed).map((place) => numbered({ type, ...place }, tool, typed));
}

/** A clue replaces one with the same footprint, and leaves alone those that it only overlaps. */
export function footprint({ type, cell, cells, bulb, copy, side, line, start, direction, slope }: Clue): string {
  return JSON.stringify([type, [cell, cells, bulb, copy].flat().sort(), side, line, start, direction, slope]);
}
