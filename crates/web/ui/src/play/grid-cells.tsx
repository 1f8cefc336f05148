// How each cell of a number grid looks and is spoken.

import type { Layout, Look } from "../engine/types";
import type { CellView } from "../grid/board";
import { cellName, digitChar, spokenCell } from "../grid/cells";
import { type Entries, notedDigits } from "../grid/entries";
import type { Pointers } from "../grid/lesson";
import { Notes } from "../grid/notes";
import { classes } from "../shared/words";
import { clueWords } from "../skyline/clues";
import { Tower } from "../skyline/tower";

export interface Situation {
  layout: Layout;
  entries: Entries;
  look: Look | undefined;
  cursor: number;
  pointers: Pointers;
  /** The clues that bear on each cell, in words. */
  marks: string[][];
  /** The names of the cells under fog. */
  fogged: string[];
  isSkyline: boolean;
  /** The sightline being looked along, by its place in the layout. */
  viewpoint: number | undefined;
}

function cluesBeside(cell: number, { sightlines }: Layout): string[] {
  return sightlines.filter((it) => it.cells[0] === cell).map((it) => clueWords(it, undefined).replace(/\.$/, ""));
}

export function viewOfCell(cell: number, situation: Situation): CellView {
  const { layout, entries, look, cursor, pointers, isSkyline, viewpoint = -1 } = situation;
  const { size } = layout;
  const name = cellName(cell, size);
  const digit = entries.digits[cell] ?? 0;
  const given = layout.givens[cell] !== 0;
  const matching = entries.digits[cursor] ?? 0;
  const notes = notedDigits(entries, cell);
  const ghost = pointers.placed.find((it) => it.cell === name)?.digit;
  const struck = pointers.struck.filter((it) => it.cell === name).map((it) => it.digit);
  // In Skyline a broken clue shows on its disc, since any tower of the line may be the wrong one.
  const conflicts = look?.conflicts.filter((it) => !(isSkyline && it.rule === "skyscraper"));
  const invalid = digit !== 0 && conflicts?.some((it) => it.cells.includes(cell));
  const inSight = layout.sightlines[viewpoint]?.cells.includes(cell);
  const isFogged = situation.fogged.includes(name);
  const shown = digit || ghost;

  const words = [
    spokenCell(cell, size),
    isFogged && "under fog",
    digit ? `${given ? "given " : ""}${digitChar(digit)}` : "empty",
    notes.length > 0 && `pencil marks ${notes.map(digitChar).join(" ")}`,
    !shown && struck.length > 0 && `the hint rules out ${struck.map(digitChar).join(" ")}`,
    !digit && ghost && `the hint places ${digitChar(ghost)}`,
    invalid && "in conflict",
    ...(isSkyline ? cluesBeside(cell, layout) : (situation.marks[cell] ?? [])),
  ];
  return {
    label: words.filter(Boolean).join(", "),
    invalid,
    readOnly: given,
    tag: pointers.named.includes(name) ? name : undefined,
    class: classes(
      given && "given",
      isFogged && "fogged",
      layout.peers[cursor]?.includes(cell) && !pointers.area.length && viewpoint < 0 && "peer",
      digit !== 0 && digit === matching && "matching",
      (pointers.area.includes(name) || inSight) && "in-area",
      pointers.cells.includes(name) && "evidence",
      inSight && (look?.sights[viewpoint]?.seen.includes(cell) ? "seen" : "unseen"),
      !digit && ghost !== undefined && "ghost",
    ),
    content: !shown ? (
      <Notes size={size} digits={notes} struck={struck} matching={matching} />
    ) : isSkyline ? (
      <Tower key={shown} height={shown} size={size} given={given} />
    ) : (
      <span class="digit">{digitChar(shown)}</span>
    ),
  };
}
