// The tool in the setter's hand, and what a gesture does with it.

import { computed, signal } from "@preact/signals";
import { cellName } from "../../grid/cells";
import { quick, registry } from "../engine/quick";
import type { Clue } from "../engine/types";
import { toRows } from "./marks";
import { edit, rules } from "./setting";
import * as state from "./state";
import { cluesOf, footprint, toolOf } from "./tools";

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

export function setRegion(isRegion: boolean): void {
  const old = state.view.value.regions;
  const labels = old.map((it, cell) => (state.selection.value.includes(cell) ? (isRegion ? -1 : null) : it));
  const used = [...new Set(labels.filter((it) => it !== null))];
  const numbers = labels.map((it) => (it === null ? 0 : used.indexOf(it) + 1));
  const regions = toRows(numbers, state.puzzle.value.size, (number) => LABELS.charAt(number - 1));
  edit({ regions }, isRegion ? "made a region" : "took the cells out of their regions");
}

export function setLights(isLit?: boolean): void {
  const { fog, size } = state.puzzle.value;
  if (!fog) throw new Error("there is no fog yet; add it first");
  const [cells, old] = [state.selection.value.map((cell) => cellName(cell, size)), fog.lights ?? []];
  const others = old.filter((cell) => !cells.includes(cell));
  const lights = (isLit ?? !cells.every((cell) => old.includes(cell))) ? [...others, ...cells] : others;
  edit({ fog: { ...fog, lights } });
}

export function drawnClues(): Clue[] {
  if (!tool.value || tool.value.gesture === "global") return [];
  const drawn = cluesOf(toolId.value, tool.value, state.selection.value, state.puzzle.value.size, toolNumber.value);
  return drawsFalse.value && kind.value?.negatable ? drawn.map((it) => ({ ...it, false: true })) : drawn;
}

/** The place of the clue that the tool would replace, if it were used on the selection. */
export const pickedClue = computed(() => {
  try {
    const [clue, ...others] = drawnClues();
    const at = clue && others.length === 0 ? rules().findIndex((it) => footprint(it) === footprint(clue)) : -1;
    return at < 0 ? undefined : at;
  } catch {
    return undefined;
  }
});

/** A clue that is drawn again keeps its number, unless another was typed for the tool. */
function withOldNumber(clue: Clue): Clue {
  const [key = "", usual] = tool.value?.field ?? [];
  const old = rules().find((it) => footprint(it) === footprint(clue));
  const isTyped = toolNumber.value.trim() !== "" && toolNumber.value !== usual;
  return old && key in old && key !== "bulb" && !isTyped ? { ...clue, [key]: old[key] } : clue;
}

/** With `toggles`, clues that are there already are taken off. */
function addClues(toggles: boolean): void {
  const clues = drawnClues().map(withOldNumber);
  if (clues.length === 0) return;
  const sense = (it: Clue): string => String([footprint(it), it.false, it.type === "inequality" && it.cells]);
  const isRedrawn = (old: Clue): boolean => clues.some((clue) => footprint(clue) === footprint(old));
  const [others, replaced] = [rules().filter((it) => !isRedrawn(it)), rules().filter(isRedrawn)];
  const removes = toggles && clues.every((clue) => rules().some((it) => sense(it) === sense(clue)));
  const inWords = (list: Clue[]): string => list.map(quick.describe).join("; ");
  if (removes) edit({ rules: others }, `removed ${inWords(replaced)}`);
  else if (replaced.length === 0) edit({ rules: [...others, ...clues] }, () => `added ${inWords(clues)}`);
  else if (inWords(replaced) === inWords(clues)) state.say(`selected ${inWords(replaced)}`);
  else edit({ rules: [...others, ...clues] }, () => `replaced ${inWords(replaced)} with ${inWords(clues)}`);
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
  state.pick(cells, cells[0]);
  if (!cells.every(state.isReachable)) {
    state.pick([], cells[0]);
    state.say("that is partly under the fog; lift the fog to draw there", true);
    return;
  }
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
