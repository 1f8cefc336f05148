// The tool in the setter's hand, and what a gesture or a key does with it.

import { computed, signal } from "@preact/signals";
import { cellName, digitChar } from "../../grid/cells";
import { quick, registry } from "../engine/quick";
import type { Clue } from "../engine/types";
import { toRows } from "./marks";
import { edit, replaceRule, rules } from "./setting";
import * as state from "./state";
import { cluesOf, footprint, numbered, toolOf } from "./tools";

const LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** `givens`, `regions`, `lights`, or a kind of rule. */
export const toolId = signal("givens");
export const toolNumber = signal("");
export const drawsFalse = signal(false);
export const kind = computed(() => registry.kinds.find((it) => it.id === toolId.value));
export const tool = computed(() => kind.value && toolOf(kind.value));

export function chooseTool(id: string): void {
  toolId.value = id;
  toolNumber.value = tool.value?.field?.[1] ?? "";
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

function drawnClues(): Clue[] {
  if (!tool.value || tool.value.gesture === "global") return [];
  const drawn = cluesOf(toolId.value, tool.value, state.selection.value, state.puzzle.value.size, toolNumber.value);
  return drawsFalse.value && kind.value?.negatable ? drawn.map((it) => ({ ...it, false: true })) : drawn;
}

/** The place of the clue that the tool would replace, if it were used on the selection. */
const pickedClue = computed(() => {
  try {
    const [clue, ...others] = drawnClues();
    const at = clue && others.length === 0 ? rules().findIndex((it) => footprint(it) === footprint(clue)) : -1;
    return at < 0 ? undefined : at;
  } catch {
    return undefined;
  }
});

/** With `toggles`, clues that are there already are taken off. */
function addClues(toggles: boolean): void {
  const clues = drawnClues();
  if (clues.length === 0) return;
  const sense = (it: Clue): string => String([footprint(it), it.false, it.type === "inequality" && it.cells]);
  const others = rules().filter((old) => !clues.some((clue) => footprint(clue) === footprint(old)));
  const removes = toggles && clues.every((clue) => rules().some((it) => sense(it) === sense(clue)));
  const verb = removes ? "removed" : others.length < rules().length ? "replaced with" : "added";
  if (edit({ rules: removes ? others : [...others, ...clues] }))
    state.say(`${verb} ${clues.map(quick.describe).join("; ")}`);
}

/** Uses the tool on the selection. */
export function draw(toggles = tool.value?.gesture === "cell"): void {
  state.attempt(() => {
    if (toolId.value === "regions") setRegion(true);
    else if (toolId.value === "lights") setLights();
    else addClues(toggles);
  });
}

/** A plain click or drag has ended. It draws, unless it can only have been meant to select. */
export function drawGesture(): void {
  const marksCells = toolId.value === "lights" || tool.value?.gesture === "cell";
  if (marksCells || (state.selection.value.length > 1 && tool.value?.gesture !== "clone")) draw();
}

/** A click on an edge, a corner or the margin, which stands for these cells. A numbered clue there is only selected. */
export function drawAt(cells: readonly number[]): void {
  if (cells.some((cell) => state.view.value.hidden.includes(cell))) return;
  state.pick(cells, cells[0]);
  const isOnEdge = tool.value?.gesture === "edge" || tool.value?.gesture === "inequality";
  if (isOnEdge || pickedClue.value === undefined) draw(isOnEdge);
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

/** The clues of the tool's kind that keys act on. */
const inHand = computed(() =>
  pickedClue.value !== undefined
    ? [pickedClue.value]
    : touching.value.filter((at) => rules()[at]?.type === toolId.value),
);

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
  return takesNumber ? inHand.value.at(-1) : undefined;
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

/** X or V, for the XV tool and the mark in hand. */
export function enterNumeral(sum: number): void {
  const at = numberedClue.value;
  toolNumber.value = String(sum);
  if (at !== undefined) replaceRule(at, { ...(rules()[at] as Clue), sum });
}

export function erase(): void {
  const doomed = inHand.value;
  if (toolId.value === "regions") setRegion(false);
  else if (toolId.value === "lights") state.attempt(() => setLights(false));
  else if (doomed.length === 0) setGivens(0);
  else edit({ rules: rules().filter((_, at) => !doomed.includes(at)) }, `removed the ${kind.value?.name}`);
}
