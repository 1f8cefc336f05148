// Shows what a move changed: a piece that moved slides from where it was, and anything else appears.

/** @import { Looks } from "./looks.js" */
/** @import { Cell } from "./readings.js" */
import { changesBetween, stepBetween, textAt } from "./readings.js";

const MOST_CHANGES_FOLLOWED = 120;
const TIMING = { duration: 150, easing: "ease-out" };

/** @type {(before: string[][], after: string[][], sprites: Map<Cell, HTMLElement>, looks: Looks, arePoured: boolean) => void} */
export function showChanges(before, after, sprites, looks, arePoured) {
  if (before.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const changed = [...changesBetween(before, after)];
  /** @type {(rows: string[][], cell: Cell) => string} */
  const pieceAt = (rows, cell) => {
    const { shape, colour, glyph, picture } = looks.of(textAt(rows, cell));
    return [shape, colour, glyph, picture].join();
  };
  const left = new Map(changed.slice(0, MOST_CHANGES_FOLLOWED).map((cell) => [cell, pieceAt(before, cell)]));
  /** @type {(cell: Cell, piece: string) => Cell | undefined} */
  const takeSource = (cell, piece) => {
    const distance = (/** @type {Cell} */ from) => Math.hypot(...stepBetween(cell, from));
    const inLine = [...left.keys()].filter((from) => left.get(from) === piece && stepBetween(cell, from).includes(0));
    const [nearest] = inLine.sort((one, other) => distance(one) - distance(other));
    if (nearest !== undefined) left.delete(nearest);
    return nearest;
  };
  /** @type {(cell: Cell, from: Cell, to: Cell) => void} */
  const slide = (cell, from, to) => {
    const [rows, columns] = stepBetween(to, from);
    const translate = [`calc(var(--cell) * ${columns}) calc(var(--cell) * ${rows})`, "0 0"];
    sprites.get(cell)?.animate({ translate }, TIMING);
  };
  for (const cell of changed) {
    const [drawn, text] = [sprites.get(cell), textAt(after, cell)];
    if (!drawn || drawn.classList.contains("floor")) continue;
    if (arePoured) {
      drawn.animate({ translate: ["0 -70%", "0 0"], opacity: [0, 1] }, { ...TIMING, duration: 220 });
      continue;
    }
    if (looks.manner === "blocks") {
      // A long block slides whole, though its middle looks the same as before.
      const [from, to] = [before, after].map((rows) => [...sprites.keys()].filter((it) => textAt(rows, it) === text));
      const [first, last] = [from?.[0], to?.[0]];
      // Pieces that share a character do not move as one.
      if (first !== undefined && last !== undefined && to?.every((part, at) => from?.[at] === part + first - last)) {
        for (const part of to) slide(part, first, last);
        continue;
      }
    }
    const source =
      looks.manner === "patches" || drawn.classList.contains("lamp")
        ? undefined
        : takeSource(cell, pieceAt(after, cell));
    if (source === undefined || source === cell) drawn.animate({ scale: [0.6, 1], opacity: [0.3, 1] }, TIMING);
    else slide(cell, source, cell);
  }
}
