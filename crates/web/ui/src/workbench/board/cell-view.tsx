// How a cell looks and is spoken, on the board and in the scratch grid.

import type { ComponentChildren } from "preact";
import type { CellView } from "../../grid/board";
import { cellName, digitChar, spokenCell } from "../../grid/cells";
import { Notes } from "../../grid/notes";
import { classes, counted } from "../../shared/words";
import { bit, blankMarks, COLOURS, digitsOf, type Marks, spelled } from "../model/marks";
import { preferences } from "../model/preferences";
import * as state from "../model/state";
import type { Overlay } from "./overlay";

/** Centre notes go on as few even lines as hold six each. */
const across = (count: number): number => Math.ceil(count / Math.ceil(count / 6));

function notesInWords(name: string, mask: number | undefined): string | false {
  const [digits, { detail }] = [digitsOf(mask), preferences.value];
  if (digits.length === 0 || detail === "off") return false;
  return detail === "counts" ? counted(digits.length, name) : `${name}s ${spelled(digits, " ")}`;
}

/** A cell's colours, and its digit or else its notes. */
export function markedCell(
  marks: Marks,
  cell: number,
  digit: number,
  matching = 0,
): { words: (string | false)[]; content: ComponentChildren } {
  const colours = digitsOf(marks.colours[cell]);
  const [corner, centre] = digit ? [0, 0] : [marks.corner[cell], marks.centre[cell]];
  const notes = (name: string, mask = 0): ComponentChildren =>
    mask > 0 && (
      <span
        class={name}
        aria-hidden="true"
        style={{ "--across": across(digitsOf(mask).length), "--count": digitsOf(mask).length }}
      >
        {digitsOf(mask).map((it) => (
          <span key={it} class={classes(it === matching && "matching")} data-note={digitChar(it)} />
        ))}
      </span>
    );
  return {
    words: [
      digit ? digitChar(digit) : "empty",
      notesInWords("corner note", corner),
      notesInWords("centre note", centre),
      ...colours.map((it) => COLOURS[it - 1] ?? ""),
    ],
    content: (
      <>
        {colours.length > 0 && (
          <span class="wb-colours">
            {colours.map((it) => (
              <i key={it} class={`wb-colour-${it}`} />
            ))}
          </span>
        )}
        {digit > 0 && <span class="digit">{digitChar(digit)}</span>}
        {notes("wb-corner", corner)}
        {notes("wb-centre", centre)}
      </>
    ),
  };
}

export function cellViewer(overlay: Overlay): (cell: number) => CellView {
  const [view, { size, fog }, options] = [state.view.value, state.puzzle.value, preferences.value];
  const marks = state.showsPlay.value ? state.marks.value : blankMarks(size * size);
  const digits = overlay.position?.digits ?? view.digits;
  const matching = options.matching && state.showsPlay.value ? (digits[state.cursor.value] ?? 0) : 0;
  const conflicts = options.conflicts || !state.showsPlay.value ? view.conflicts : [];
  const settled = state.hypothesis.value && state.journal.value.lines[0]?.history.present.values;
  const totalled = view.scene.marks.flatMap((it) =>
    it.shape === "text" && it.centre.every((at) => at > 0 && at < size && at % 1 < 0.4)
      ? Math.floor(it.centre[1]) * size + Math.floor(it.centre[0])
      : [],
  );
  // A selection has one outline, however many cells it holds.
  const selected = new Set(state.selection.value);
  const joins = (cell: number): (string | false)[] =>
    Object.entries({ top: -size, bottom: size, left: cell % size ? -1 : 0, right: (cell + 1) % size ? 1 : 0 }).map(
      ([side, step]) => step !== 0 && selected.has(cell) && selected.has(cell + step) && `wb-joins-${side}`,
    );

  return (cell) => {
    const [name, place, digit] = [cellName(cell, size), spokenCell(cell, size), digits[cell] ?? 0];
    if (!state.isReachable(cell)) return { label: `${place}, under fog`, disabled: true };
    const isFogged = view.hidden.includes(cell);
    const isSupposed = digit > 0 && settled !== undefined && !state.givens.value[cell] && settled[cell] !== digit;
    const here = <T extends { cell: string }>(list: T[] = []): T[] => list.filter((it) => it.cell === name);
    const [flags, [placed], struck] = [
      here(overlay.flags),
      here(overlay.placed),
      here(overlay.struck).map((it) => it.digit),
    ];
    const linked = here(overlay.links?.flatMap((it) => [it.from, it.to])).map((it) => it.digit);
    const [isGiven, conflict] = [state.givens.value[cell] !== 0, conflicts.find((it) => it.cells.includes(cell))];
    const isLight = state.space.value === "Set" && !state.isVeiled.value && fog?.lights?.includes(name);
    const candidates = overlay.position?.candidates?.[cell];
    const { words, content } = markedCell(marks, cell, digit, matching);
    // Candidates that an overlay points at need places of their own.
    const isSpread = !digit && !placed && (candidates !== undefined || struck.length + linked.length > 0);
    const spread = linked.reduce((mask, it) => mask | bit(it), candidates ?? marks.centre[cell] ?? 0);
    const flag = flags.find((it) => it.badge);
    const label = [
      place,
      isFogged && "under fog",
      isGiven && "given",
      ...words,
      isSupposed && "in the hypothesis",
      !digit && notesInWords("candidate", candidates),
      conflict && `conflict: ${conflict.message}`,
      placed && `the step places ${digitChar(placed.digit)}`,
      struck.length > 0 && `the step rules out ${spelled(struck, " ")}`,
      isLight && "lit from the start",
      ...flags.map((it) => it.words),
      ...(view.marks[cell] ?? []),
    ];
    return {
      label: label.filter(Boolean).join(", "),
      invalid: conflict !== undefined && digit > 0,
      readOnly: state.replayAt.value !== undefined || (isGiven && state.space.value !== "Set"),
      class: classes(
        isGiven && "given",
        digit > 0 && digit === matching && "matching",
        placed && "ghost",
        isFogged && "wb-fogged",
        isSupposed && "wb-supposed",
        isLight && "wb-light",
        totalled.includes(cell) && "wb-totalled",
        ...joins(cell),
        (isSpread || placed) && "wb-spread",
        ...flags.map((it) => `wb-${it.tone}`),
      ),
      content: (
        <>
          {flag?.heat !== undefined && <i class="wb-heat" style={{ opacity: flag.heat }} />}
          {content}
          {placed && <span class="digit">{digitChar(placed.digit)}</span>}
          {isSpread && <Notes size={size} digits={digitsOf(spread)} struck={struck} matching={matching} />}
          {flag && <small class="wb-badge" aria-hidden="true" data-note={flag.badge} />}
        </>
      ),
    };
  };
}
