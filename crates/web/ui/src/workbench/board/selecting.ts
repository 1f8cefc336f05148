// Picking cells with a pointer and with keys.

import { cellAfterKey } from "../../grid/cells";
import { range } from "../../shared/words";
import { drawAt, drawGesture, tool } from "../model/drawing";
import * as state from "../model/state";
import { pick } from "../model/state";

/** A drag takes a cell only this near its centre, so that a diagonal one does not catch the cells beside it. */
const REACH = 0.46;

/** A click further than this from a cell's centre is on its edge. */
const RIM = 0.24;

let drag: { adds: boolean; draws: boolean; clicked?: number[] } | undefined;

/** How far a pointer is from an element's centre, right and down, in its own widths. */
function offsetIn(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const box = element.getBoundingClientRect();
  return [(clientX - box.x) / box.width - 0.5, (clientY - box.y) / box.height - 0.5];
}

/** The cells around the edge or corner that a click is on, if the tool draws there. */
function cellsAround(cell: number, [x, y]: [number, number]): number[] | undefined {
  const [{ size }, gesture] = [state.puzzle.value, tool.value?.gesture];
  const step = (offset: number, line: number): number =>
    Math.abs(offset) > RIM && range(size).includes(line + Math.sign(offset)) ? Math.sign(offset) : 0;
  const [right, down] = [step(x, cell % size), step(y, Math.floor(cell / size)) * size];
  if (gesture === "block") return right && down ? [cell, cell + right, cell + down, cell + right + down] : undefined;
  const across = Math.abs(x) > Math.abs(y) ? right : down;
  return across && (gesture === "edge" || gesture === "inequality") ? [cell, cell + across] : undefined;
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>('.wb-view [tabindex="0"]')?.focus({ preventScroll: true });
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
  if (drag) drag.clicked = cellsAround(cell, offsetIn(event.currentTarget as Element, event as MouseEvent));
}

export function moveDrag(event: PointerEvent): void {
  const { clientX, clientY } = event;
  const element = drag && document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".wb-view [data-cell]");
  if (!drag || !element) return;
  const [distance, cell] = [Math.hypot(...offsetIn(element, event)), Number(element.dataset.cell)];
  if (distance > REACH || state.view.value.hidden.includes(cell)) return;
  if (!drag.adds) drop(cell);
  else if (cell !== state.cursor.value) extend(cell);
}

export function cancelDrag(): void {
  drag = undefined;
}

export function endDrag(): void {
  if (drag?.draws && state.space.value === "Set") {
    if (drag.clicked && state.picked.value.length === 1) drawAt(drag.clicked);
    else drawGesture();
  }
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
