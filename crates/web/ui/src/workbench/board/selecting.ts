// Picking cells with a pointer and with keys.

import { batch } from "@preact/signals";
import { cellAfterKey } from "../../grid/cells";
import { range } from "../../shared/words";
import { drawGesture, tool } from "../model/setting";
import * as state from "../model/state";

/** A drag takes a cell only this near its centre, so that a diagonal one does not catch the cells beside it. */
const REACH = 0.46;

let drag: { adds: boolean; draws: boolean } | undefined;

export function pick(cells: readonly number[], cursor = cells.at(-1) ?? state.cursor.value): void {
  batch(() => {
    state.picked.value = cells;
    state.cursor.value = cursor;
    state.scratchCursor.value = undefined;
  });
}

export function pickWhere(isWanted: (cell: number) => boolean): void {
  pick(range(state.givens.value.length).filter(isWanted), state.cursor.value);
}

function extend(cell: number): void {
  const picked = state.picked.value;
  // A line may close into a loop, or cross itself; going back a cell takes the last one off.
  const isLine = state.space.value === "Set" && tool.value?.gesture === "line";
  if (isLine && picked.at(-2) === cell) pick(picked.slice(0, -1));
  else pick((isLine ? picked.at(-1) === cell : picked.includes(cell)) ? picked : [...picked, cell], cell);
}

function drop(cell: number): void {
  const rest = state.picked.value.filter((it) => it !== cell);
  if (rest.length > 0) pick(rest, cell);
}

export function toggle(cell: number): void {
  if (state.picked.value.includes(cell)) drop(cell);
  else extend(cell);
}

export function press(cell: number, event: MouseEvent | KeyboardEvent): void {
  if (state.panning.value || state.view.value.hidden.includes(cell) || ("button" in event && event.button > 0)) return;
  const joins = event.ctrlKey || event.metaKey || event.shiftKey;
  const adds = !joins || !state.picked.value.includes(cell);
  if (joins || state.tapsMany.value) toggle(cell);
  else pick([cell]);
  drag = event.type === "pointerdown" && !state.tapsMany.value ? { adds, draws: !joins } : undefined;
}

export function moveDrag({ clientX, clientY }: PointerEvent): void {
  const element = drag && document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".wb-view [data-cell]");
  if (!drag || !element) return;
  const [box, cell] = [element.getBoundingClientRect(), Number(element.dataset.cell)];
  const distance = Math.hypot((clientX - box.x) / box.width - 0.5, (clientY - box.y) / box.height - 0.5);
  if (distance > REACH || state.view.value.hidden.includes(cell)) return;
  if (!drag.adds) drop(cell);
  else if (cell !== state.cursor.value) extend(cell);
}

export function cancelDrag(): void {
  drag = undefined;
}

export function endDrag(): void {
  if (drag?.draws && state.space.value === "Set" && !state.isVeiled.value) drawGesture();
  cancelDrag();
}

/** Where a key moves to, with Page Up and Page Down for the ends of a column. */
export function afterKey(event: KeyboardEvent, cell: number, columns: number, rows: number): number | undefined {
  if (event.key === "PageUp" || event.key === "PageDown") {
    return (event.key === "PageUp" ? 0 : rows - 1) * columns + (cell % columns);
  }
  const { key, altKey, ctrlKey, metaKey } = event;
  return cellAfterKey({ key, altKey, ctrlKey: ctrlKey || metaKey } as KeyboardEvent, cell, columns, rows);
}

/** With multi-select on the cursor moves alone, and Space picks. */
export function moveByKey(event: KeyboardEvent): boolean {
  const { size } = state.puzzle.value;
  const next = afterKey(event, state.cursor.value, size, size);
  if (next === undefined) return false;
  if (event.shiftKey || ((event.ctrlKey || event.metaKey) && event.key.startsWith("Arrow"))) extend(next);
  else pick(state.tapsMany.value ? state.picked.value : [next], next);
  return true;
}
