// Decides which spaces of a view lie outside the board, and which are its floor.

/** @import { Position } from "./gestures.js" */
/** @import { Looks } from "./looks.js" */
/** @import { Cell } from "./readings.js" */
import { cellAt, cellsOf, textAt } from "./readings.js";

const SIDES = [-1, 1, cellAt(1, 0), cellAt(-1, 0)];

/** Each group of spaces that touch. @param {string[][]} rows */
function regionsOf(rows) {
  const unseen = new Set(cellsOf(rows).filter((cell) => textAt(rows, cell) === " "));
  /** @type {Cell[][]} */
  const regions = [];
  for (const first of unseen) {
    const region = [first];
    unseen.delete(first);
    for (const cell of region) {
      for (const side of SIDES) if (unseen.delete(cell + side)) region.push(cell + side);
    }
    regions.push(region);
  }
  return regions;
}

/** Whether the view has a character of its own for an empty cell, such as `.`. @type {(start: Position, looks: Looks) => boolean} */
export function hasMarkedFloor({ picture: { rows } }, looks) {
  return [...new Set(rows.flat())].some((text) => text !== " " && looks.of(text).name === "empty");
}

/** @type {(start: Position, looks: Looks) => Set<Cell>} */
export function outsideOf(start, looks) {
  const { rows } = start.picture;
  const isWall = (/** @type {string} */ text) => text === "#" || looks.of(text).shape === "wall";
  const hasWalls = [...new Set(rows.flat())].some((text) => isWall(text) && !start.moving.has(text));
  const { colour, glyph, picture } = looks.of(" ");
  const isGivenALook = Boolean(colour ?? glyph ?? picture);
  const isUnused = start.changing.size > 0 && !start.moving.has(" ");
  const isPadding = !isGivenALook && (hasMarkedFloor(start, looks) || isUnused);
  /** @type {Set<Cell>} */
  const outside = new Set();
  for (const region of regionsOf(rows)) {
    if (region.some((cell) => start.changing.has(cell))) continue;
    const beside = region.flatMap((cell) => SIDES.map((side) => textAt(rows, cell + side)));
    const isWalledOff = hasWalls && beside.every((text) => text === "" || text === " " || isWall(text));
    // Within walls, spaces are mostly floor that the first moves do not reach.
    const isWithinWalls = hasWalls && !beside.includes("");
    if (isWalledOff || (isPadding && !isWithinWalls)) for (const cell of region) outside.add(cell);
  }
  return outside;
}
