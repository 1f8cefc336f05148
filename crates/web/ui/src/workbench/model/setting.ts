// What a setter does to the puzzle. Every change is validated, and one that is refused changes nothing.

import { batch, computed, signal } from "@preact/signals";
import { cellName, digitChar } from "../../grid/cells";
import { causeOf } from "../../shared/checks";
import { advance, type History, travel } from "../../shared/history";
import { quick, registry } from "../engine/quick";
import type { Clue, Puzzle } from "../engine/types";
import { type Journal, newJournal } from "./journal";
import { blankMarks, toRows } from "./marks";
import * as state from "./state";
import { cluesOf, describe, footprint, numbered, toolOf } from "./tools";

const LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** `givens`, `regions`, `lights`, or a kind of rule. */
export const toolId = signal("givens");
export const toolNumber = signal("");
export const drawsFalse = signal(false);
export const kind = computed(() => registry.kinds.find((it) => it.id === toolId.value));
export const tool = computed(() => kind.value && toolOf(kind.value));

const rules = (): Clue[] => state.puzzle.value.rules ?? [];
export const inWords = (clue: Clue): string =>
  describe(clue, registry.kinds.find((it) => it.id === clue.type)?.name ?? clue.type);

/** The play on a puzzle when its size changed, for undo to bring back. */
const journalsLeft = new WeakMap<Puzzle, Journal>();

function show(drafts: History<Puzzle>): void {
  const [old, { size }] = [state.puzzle.value, drafts.present];
  batch(() => {
    if (size !== old.size) {
      journalsLeft.set(old, state.journal.value);
      state.journal.value = journalsLeft.get(drafts.present) ?? newJournal(blankMarks(size * size));
      state.resetSelection();
    }
    state.drafts.value = drafts;
  });
}

export const stepBack = (steps: number): void => show(travel(state.drafts.value, steps));

/** Makes a change as one step of undo, and says `news`. A stored solution that no longer fits is dropped. */
export function edit(change: Partial<Puzzle>, news = ""): boolean {
  return state.attempt(() => {
    const draft = { ...state.puzzle.value, ...change };
    let [next, said] = [draft, news];
    try {
      next = quick.validate(draft);
    } catch (error) {
      if (!causeOf(error).startsWith("solution:")) throw error;
      if (draft.fog) throw new Error(`the fog's ${causeOf(error)}. Remove the fog to make this change`);
      next = quick.validate({ ...draft, solution: undefined });
      said = "the stored solution no longer fits, and was dropped";
    }
    if (JSON.stringify(next) !== JSON.stringify(state.puzzle.value)) show(advance(state.drafts.value, next));
    state.say(said);
  });
}

export function resize(size: number): void {
  const cleared = { givens: undefined, rules: undefined, solution: undefined, fog: undefined, drawings: undefined };
  edit({ ...cleared, size, regions: "boxes" }, `the grid is an empty ${size}x${size}; undo brings the old one back`);
}

export function setRule(clue: Clue, isOn: boolean): void {
  const others = rules().filter((it) => footprint(it) !== footprint(clue));
  edit({ rules: isOn ? [...others, clue] : others }, `${isOn ? "added" : "removed"} ${inWords(clue)}`);
}

export function replaceRule(at: number, ...clue: [Clue] | []): boolean {
  const news = `${clue[0] ? "now" : "removed"} ${inWords(clue[0] ?? (rules()[at] as Clue))}`;
  return edit({ rules: rules().toSpliced(at, 1, ...clue) }, news);
}

function setRegion(isRegion: boolean): void {
  const old = state.view.value.regions;
  const labels = old.map((it, cell) => (state.selection.value.includes(cell) ? (isRegion ? -1 : null) : it));
  const used = [...new Set(labels.filter((it) => it !== null))];
  const numbers = labels.map((it) => (it === null ? 0 : used.indexOf(it) + 1));
  const regions = toRows(numbers, state.puzzle.value.size, (number) => LABELS.charAt(number - 1));
  edit({ regions }, isRegion ? "made a region" : "took the cells out of their regions");
}

function setLights(isLit?: boolean): void {
  const { fog, size } = state.puzzle.value;
  if (!fog) throw new Error("there is no fog yet; add it first");
  const [cells, old] = [state.selection.value.map((cell) => cellName(cell, size)), fog.lights ?? []];
  const others = old.filter((cell) => !cells.includes(cell));
  const lights = (isLit ?? !cells.every((cell) => old.includes(cell))) ? [...others, ...cells] : others;
  edit({ fog: { ...fog, lights } });
}

function addClues(): void {
  if (!tool.value || tool.value.gesture === "global") return;
  const drawn = cluesOf(toolId.value, tool.value, state.selection.value, state.puzzle.value.size, toolNumber.value);
  const clues = drawsFalse.value && kind.value?.negatable ? drawn.map((it) => ({ ...it, false: true })) : drawn;
  const isThere = (clue: Clue): boolean =>
    rules().some((it) => footprint(it) === footprint(clue) && it.false === clue.false);
  const others = rules().filter((old) => !clues.some((clue) => footprint(clue) === footprint(old)));
  const removes = tool.value.gesture === "cell" && clues.every(isThere);
  const verb = removes ? "removed" : others.length < rules().length ? "replaced with" : "added";
  edit({ rules: removes ? others : [...others, ...clues] }, `${verb} ${clues.map(inWords).join("; ")}`);
}

/** Uses the tool on the selection. */
export function draw(): void {
  state.attempt(() => {
    if (toolId.value === "regions") setRegion(true);
    else if (toolId.value === "lights") setLights();
    else addClues();
  });
}

/** A plain click or drag has ended. It draws, unless it can only have been meant to select. */
export function drawGesture(): void {
  const marksCells = toolId.value === "lights" || tool.value?.gesture === "cell";
  if (marksCells || (state.selection.value.length > 1 && tool.value?.gesture !== "clone")) draw();
}

/** The places of the clues on the selection, leaving out the rules of the whole grid. */
export const touching = computed(() => {
  const isLocal = (clue?: Clue): boolean => ["cell", "cells", "side", "start"].some((key) => clue?.[key]);
  const names = state.selection.value.map((cell) => cellName(cell, state.puzzle.value.size));
  const touches = ({ at, cells }: { at: number; cells: number[] }): boolean => {
    const own = rules()[at]?.cell;
    return own ? names.includes(own as string) : cells.some((cell) => state.selection.value.includes(cell));
  };
  return state.view.value.clues.filter((it) => isLocal(rules()[it.at]) && touches(it)).map((it) => it.at);
});

/** The digits typed so far at one clue. They are its number as soon as they make a valid one. */
let typing = { text: "", picked: state.picked.peek(), puzzle: state.puzzle.peek() };

function typeNumber(at: number, digit: number): void {
  const [clue, key] = [rules()[at], tool.value?.field?.[0]];
  if (!clue || !tool.value || !key) return;
  const [next, most] = key === "digits" ? [digitChar(digit), 4] : [String(digit), 3];
  const goesOn =
    typing.picked === state.picked.value && typing.puzzle === state.puzzle.value && typing.text.length < most;
  const text = (goesOn ? typing.text : "") + next;
  replaceRule(at, numbered(clue, tool.value, text));
  typing = { text, picked: state.picked.value, puzzle: state.puzzle.value };
}

/** The last clue of the tool's kind on the selection, if digits go to its number and not to the givens. */
export const numberedClue = computed(() => {
  const takesNumber = tool.value?.field && tool.value.gesture !== "arrow";
  return takesNumber ? touching.value.findLast((at) => rules()[at]?.type === toolId.value) : undefined;
});

function setGivens(digit: number): void {
  const [cells, old] = [state.selection.value, state.givens.value];
  const value = cells.every((cell) => old[cell] === digit) ? 0 : digit;
  const givens = old.map((it, cell) => (cells.includes(cell) ? value : it));
  edit({ givens: toRows(givens, state.puzzle.value.size) });
}

export function enter(digit: number): void {
  if (numberedClue.value !== undefined) typeNumber(numberedClue.value, digit);
  else if (digit <= state.puzzle.value.size) setGivens(digit);
}

export function erase(): void {
  const doomed = touching.value.filter((at) => rules()[at]?.type === toolId.value);
  if (toolId.value === "regions") setRegion(false);
  else if (toolId.value === "lights") state.attempt(() => setLights(false));
  else if (doomed.length === 0) setGivens(0);
  else edit({ rules: rules().filter((_, at) => !doomed.includes(at)) }, `removed the ${kind.value?.name}`);
}

let reworded: { key: string; puzzle: Puzzle } | undefined;

/** Typing in one field is one step of undo. */
export function reword(key: string, text: string): void {
  const [before, { metadata }] = [state.drafts.value, state.puzzle.value];
  if (!edit({ metadata: { ...metadata, [key]: text } })) return;
  if (reworded?.key === key && reworded.puzzle === before.present) show({ ...state.drafts.value, past: before.past });
  reworded = { key, puzzle: state.puzzle.value };
}
