// What keys do in Set. They change the givens, or else the clue that is selected, and never anything besides.

import { batch, computed } from "@preact/signals";
import { cellName } from "../../grid/cells";
import { quick } from "../engine/quick";
import type { Clue, Puzzle } from "../engine/types";
import { drawnClues, kind, pickedClue, setLights, setRegion, tool, toolId, toolNumber, touching } from "./drawing";
import { toRows } from "./marks";
import { mayGoOn, numberOf, whyRestarted, withDigit } from "./numbers";
import { edit, joinUndo, replaceRule, rules } from "./setting";
import * as state from "./state";
import { footprint, GESTURES, numbered } from "./tools";

/** The key of the number that digits go to, if they do not go to the givens. */
export const numberKey = computed(() => (tool.value?.gesture === "arrow" ? undefined : tool.value?.field?.[0]));

const isOutside = (): boolean => tool.value?.gesture === "outside" || tool.value?.gesture === "slant";
const cellsOf = (at: number): number[] => state.view.value.clues.find((it) => it.at === at)?.cells ?? [];

/** The places of the selected clues of the tool's kind. */
export const inHand = computed((): number[] => {
  if (pickedClue.value !== undefined) return [pickedClue.value];
  const selection = state.selection.value;
  const near = touching.value.filter((at) => rules()[at]?.type === toolId.value);
  if (tool.value?.gesture === "cell") return near;
  const enclosed = near.filter((at) => cellsOf(at).every((cell) => selection.includes(cell)));
  if (enclosed.length > 0) return enclosed;
  // A clue outside the grid is selected by the cell beside it, and not by every cell that it looks at.
  const holdsSelection = (at: number): boolean =>
    selection.every((cell) => (isOutside() ? cellsOf(at)[0] === cell : cellsOf(at).includes(cell)));
  const holders = near.filter(holdsSelection);
  return holders.length === 1 ? holders : [];
});

/** The clue beside a cell on the rim. A corner has two, so it has none. */
function clueBeside(cell: number): Clue | undefined {
  const { size } = state.puzzle.value;
  const [row, column] = [Math.floor(cell / size) + 1, (cell % size) + 1];
  const places = [
    row === 1 && { side: "top", line: column },
    row === size && { side: "bottom", line: column },
    column === 1 && { side: "left", line: row },
    column === size && { side: "right", line: row },
  ].filter(Boolean);
  return places.length === 1 ? { type: toolId.value, ...places[0] } : undefined;
}

/** The clue that a digit is for: the one in hand, or else a new one on the selection. */
function clueToNumber(): Clue {
  const [at, ...others] = inHand.value;
  const [cell = 0, ...more] = state.selection.value;
  if (at !== undefined && others.length === 0) return rules()[at] as Clue;
  const isShared = !isOutside() && touching.value.filter((it) => rules()[it]?.type === toolId.value).length > 1;
  if (others.length > 0 || (isShared && more.length === 0))
    throw new Error(`more than one ${kind.value?.name} is here; select all the cells of the one to change`);
  const gesture = tool.value?.gesture ?? "global";
  const isLone = more.length === 0 && gesture !== "area";
  const clue = !isLone ? drawnClues()[0] : gesture === "outside" ? clueBeside(cell) : undefined;
  if (!clue) throw new Error(`no ${kind.value?.name} is selected. ${GESTURES[gesture]}`);
  return clue;
}

/** The number being typed. It goes on only while the selection and the puzzle stay as it left them. */
let typing: { text: string; time: number; clue: Clue; picked: readonly number[]; puzzle: Puzzle; isEdit: boolean };

function typedSoFar(): typeof typing | undefined {
  const goesOn = typing?.picked === state.picked.value && typing.puzzle === state.puzzle.value;
  return goesOn && typing.clue.type === toolId.value ? typing : undefined;
}

/** Gives a clue this number, as one step of undo with the rest of the typing. `time` is when its pause starts. */
function setNumber(clue: Clue, text: string, time: number): void {
  const [before, soFar, { size }] = [state.drafts.value, typedSoFar(), state.puzzle.value];
  const at = rules().findIndex((it) => footprint(it) === footprint(clue));
  const takesNone = tool.value?.field?.[1] === "";
  if (tool.value && (text || takesNone)) {
    const next = numbered(clue, tool.value, text);
    const isDone =
      at < 0 ? edit({ rules: [...rules(), next] }, () => `added ${quick.describe(next)}`) : replaceRule(at, next);
    if (!isDone && mayGoOn(clue, size, text)) state.say(`${text}… type the rest of the number`);
  } else if (at >= 0) {
    replaceRule(at);
  }
  const isEdit = state.drafts.value !== before;
  if (isEdit && soFar?.isEdit) joinUndo(before);
  const [picked, puzzle] = [state.picked.value, state.puzzle.value];
  typing = { text, time, clue, picked, puzzle, isEdit: isEdit || soFar?.isEdit === true };
}

function typeDigit(digit: number): void {
  const [soFar, now] = [typedSoFar(), performance.now()];
  const clue = soFar?.clue ?? clueToNumber();
  const [{ size }, text, waited] = [state.puzzle.value, soFar?.text ?? "", now - (soFar?.time ?? now)];
  setNumber(clue, withDigit(clue, size, text, digit, waited), now);
  const [why, outcome] = [whyRestarted(clue, size, text, digit, waited), state.message.value];
  if (why) state.say(outcome.text ? `${why}. ${outcome.text}` : why, outcome.isTrouble);
}

function setGivens(digit: number): void {
  const [cells, old] = [state.selection.value, state.givens.value];
  const value = cells.every((cell) => old[cell] === digit) ? 0 : digit;
  const givens = old.map((it, cell) => (cells.includes(cell) ? value : it));
  edit({ givens: toRows(givens, state.puzzle.value.size) });
}

function onSelection(action: () => void): void {
  state.attempt(() => {
    const cursor = cellName(state.cursor.value, state.puzzle.value.size);
    if (state.selection.value.length === 0) throw new Error(`${cursor} is under the fog; lift the fog to change it`);
    batch(action);
  });
}

export function enter(digit: number): void {
  onSelection(() => {
    if (numberKey.value) typeDigit(digit);
    else if (digit <= state.puzzle.value.size) setGivens(digit);
  });
}

/** X or V, for the XV tool and the mark in hand. */
export function enterNumeral(sum: number): void {
  const [at, ...others] = inHand.value;
  toolNumber.value = String(sum);
  if (at !== undefined && others.length === 0) replaceRule(at, { ...(rules()[at] as Clue), sum });
}

export function erase(): void {
  onSelection(() => {
    const doomed = inHand.value;
    const isOnGivens = !tool.value || (!numberKey.value && state.selection.value.length === 1);
    if (toolId.value === "regions") setRegion(false);
    else if (toolId.value === "lights") setLights(false);
    else if (doomed.length > 0) {
      const names = doomed.map((at) => quick.describe(rules()[at] as Clue));
      edit({ rules: rules().filter((_, at) => !doomed.includes(at)) }, `removed ${names.join("; ")}`);
    } else if (isOnGivens) setGivens(0);
    else throw new Error(`no one ${kind.value?.name} is selected; to erase digits, choose the givens tool`);
  });
}

/** Takes the last digit off the selected clue's number. With no number to shorten, it erases. */
export function backspace(): void {
  const [key, soFar, [at, ...others]] = [numberKey.value, typedSoFar(), inHand.value];
  const clue = soFar?.clue ?? (others.length === 0 ? rules()[at ?? -1] : undefined);
  const text = soFar?.text ?? (clue && key && numberOf(clue, key));
  // What is left of a number waits for its next digit however long that takes.
  if (clue && text) onSelection(() => setNumber(clue, text.slice(0, -1), Number.POSITIVE_INFINITY));
  else erase();
}
