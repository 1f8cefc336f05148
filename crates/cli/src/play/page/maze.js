// Reads a view whose walls stand between its cells: `+` at each corner, `-` along a row and `|` down a column.

/** @import { Picture } from "./picture.js" */
import { cellAt } from "./readings.js";

const EDGE_LINE = /^\+[-=+ ]*$/;

/** Null unless rows of corners and rows of cells take turns. @type {(lines: string[], captions: string[]) => Picture | null} */
export function mazeOf(lines, captions) {
  const top = lines[0]?.trimEnd() ?? "";
  const pitch = top.indexOf("+", 1);
  const [height, width] = [(lines.length - 1) / 2, (top.length - 1) / pitch];
  if (pitch < 2 || !Number.isInteger(height) || !Number.isInteger(width) || height < 2 || width < 2) return null;
  if (!lines.every((line, at) => at % 2 === 1 || EDGE_LINE.test(line))) return null;
  const rows = [];
  /** @type {Map<number, string[]>} */
  const walls = new Map();
  for (let row = 0; row < height; row++) {
    const [above = [], middle = [], below = []] = lines.slice(2 * row, 2 * row + 3).map((line) => [...line]);
    const cells = [];
    for (let column = 0; column < width; column++) {
      const [left, right] = [column * pitch, (column + 1) * pitch];
      const marks = { north: above[left + 1], south: below[left + 1], west: middle[left], east: middle[right] };
      if (/[^| ]/.test((marks.west ?? "") + (marks.east ?? ""))) return null;
      const sides = Object.entries(marks).flatMap(([side, mark = " "]) => (mark === " " ? [] : [side]));
      walls.set(cellAt(row, column), sides);
      const inside = middle.slice(left + 1, right).join("");
      cells.push(inside.trim() || ".");
    }
    rows.push(cells);
  }
  // With every wall standing it is a table, and its lines mean nothing.
  if ([...walls.values()].every((sides) => sides.length === 4)) walls.clear();
  return { rows, captions, rowBreaks: new Set(), columnBreaks: new Set(), walls };
}
