// The keys of the workbench, which follow SudokuPad's where it has one.

import { digitOfKey } from "../../grid/cells";
import { plainKey, stepsBack } from "../../shared/keys";
import * as drawing from "../model/drawing";
import { MODES, type Mode } from "../model/marks";
import * as playing from "../model/playing";
import { prefer, preferences, ZOOMS } from "../model/preferences";
import * as setting from "../model/setting";
import * as state from "../model/state";
import * as typing from "../model/typing";
import { cancelDrag, focusBoard, moveByKey, pickWhere, toggle } from "./selecting";

export const KEYS = [
  ["Arrows", "Move. With Shift or Ctrl, select as you go"],
  ["Home, End", "The ends of the row. With Ctrl, of the grid"],
  ["Page Up, Down", "The ends of the column"],
  ["1–9, A–G", "Enter a digit. With Shift a corner note, with Ctrl a centre note, with both a colour"],
  ["Z X C V", "Digits, corner notes, centre notes, colours. Space goes to the next"],
  ["Delete", "Erase. In Set, Backspace takes a digit off a clue's number"],
  ["M", "Multi-select: a tap, or Space, adds or drops one cell"],
  ["Ctrl A, Ctrl I", "Select all; invert the selection. Escape keeps one cell"],
  ["Enter", "In Set, draw the tool on the selection"],
  ["Ctrl Z, Ctrl Y", "Undo; redo"],
  ["Ctrl S, Ctrl V", "Save in the library; import what is on the clipboard"],
  ["Ctrl +, −, 0", "On the board: zoom in, out, fit"],
];

const isSetting = (): boolean => state.space.value === "Set";
const isPlaying = (): boolean => state.space.value === "Play" || state.space.value === "Helpers";

export function enter(digit: number, mode: Mode): void {
  if (isSetting()) typing.enter(digit);
  else if (isPlaying()) playing.enter(digit, mode);
}

export function erase(mode: Mode): void {
  if (isSetting()) typing.erase();
  else if (isPlaying()) playing.enter(0, mode);
}

export function stepBack(steps: number): void {
  if (isSetting()) setting.stepBack(steps);
  else if (isPlaying()) playing.stepBack(steps);
}

export function zoomBy(steps: number): void {
  const { zoom } = preferences.value;
  prefer({ zoom: ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom });
}

export function fit(): void {
  prefer({ zoom: 100 });
  document.querySelector(".wb-view")?.scrollTo(0, 0);
}

export function toggleMany(): void {
  cancelDrag();
  state.tapsMany.value = !state.tapsMany.value;
  state.say(`multi-select is ${state.tapsMany.value ? "on" : "off"}`);
}

function boardAction(event: KeyboardEvent): (() => void) | undefined {
  const cursor = state.cursor.value;
  const nextMode = (): void => {
    state.mode.value = MODES[MODES.indexOf(state.mode.value) + 1] ?? "values";
  };
  const withControl: Record<string, () => void> = {
    "+": () => zoomBy(1),
    "=": () => zoomBy(1),
    "-": () => zoomBy(-1),
    "0": fit,
    a: () => pickWhere((cell) => !event.shiftKey || cell === cursor),
    i: () => pickWhere((cell) => !state.picked.value.includes(cell)),
  };
  const plain: Record<string, () => void> = {
    escape: () => state.pick([cursor]),
    enter: () => isSetting() && drawing.draw(),
    " ": state.tapsMany.value ? () => toggle(cursor) : nextMode,
  };
  return (event.ctrlKey || event.metaKey ? withControl : plain)[event.key.toLowerCase()];
}

/** The mode that the held modifiers stand for. */
export function modeHeld({ ctrlKey, metaKey, shiftKey }: KeyboardEvent): Mode | undefined {
  return ctrlKey || metaKey ? (shiftKey ? "colours" : "centre") : shiftKey ? "corner" : undefined;
}

function entryKey(event: KeyboardEvent): boolean {
  const control = event.ctrlKey || event.metaKey;
  const mode = modeHeld(event) ?? state.mode.value;
  const typesNumber = isSetting() && typing.numberKey.value !== undefined;
  const { size } = state.puzzle.value;
  const digit = digitOfKey(event, typesNumber ? Math.max(size, 9) : mode === "colours" && !isSetting() ? 8 : size);
  if (digit > 0 || (typesNumber && event.key === "0")) enter(digit, mode);
  else if (typesNumber && event.key === "Backspace") typing.backspace();
  else if (["Delete", "Backspace", "0"].includes(event.key) && !(control && event.key === "0")) erase(mode);
  else return false;
  return true;
}

/** No button has a use for these keys, so they go back to the board from any. */
function returnsToBoard({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const selects = key.startsWith("Arrow") || ((ctrlKey || metaKey) && ["a", "i"].includes(key.toLowerCase()));
  return selects && state.scratchCursor.value === undefined;
}

/** Whether the key was used. */
export function handleKey(event: KeyboardEvent): boolean {
  if (event.altKey) return false;
  if (returnsToBoard(event)) focusBoard();
  const hasFocus = document.activeElement?.closest(".wb-view") != null;
  const isOnBoard = hasFocus || event.target === document.body;
  if (hasFocus) state.scratchCursor.value = undefined;
  const action = isOnBoard ? boardAction(event) : undefined;
  const chosenMode = MODES[["z", "x", "c", "v"].indexOf(plainKey(event) ?? "")];
  const numeral = isSetting() && drawing.toolId.value === "xv" && { x: 10, v: 5 }[plainKey(event) ?? ""];
  if (action) action();
  else if (stepsBack(event)) stepBack(stepsBack(event));
  else if ((isOnBoard && moveByKey(event)) || entryKey(event)) return true;
  else if (numeral) typing.enterNumeral(numeral);
  else if (chosenMode && !isSetting()) state.mode.value = chosenMode;
  else if (plainKey(event) === "m") toggleMany();
  else return false;
  return true;
}
