// Picking cells with a pointer and with keys.

import { batch } from "@preact/signals";
import { cellAfterKey } from "../../grid/cells";
import { range } from "../../shared/words";
import { drawAt, drawGesture, tool } from "../model/drawing";
import * as state from "../model/state";
import { pick } from "../model/state";
import { cellAt, cellsCrossed, centreOf, type Place } from "./crossing";

/** A click further than this from a cell's centre is on its edge. */
const RIM = 0.24;

/** A pointer that has moved less than this many cells is still a click. */
const TREMOR = 0.25;

interface Drag {
  pointer: number;
  adds: boolean;
  draws: boolean;
  clicked: number[] | undefined;
  /** Where the pointer was last seen. */
  place: Place;
  hasMoved: boolean;
}

let drag: Drag | undefined;

function placeOf({ clientX, clientY }: MouseEvent): Place {
  const box = document.querySelector('.wb-view [role="grid"]')?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
  const { size } = state.puzzle.value;
  return [((clientX - box.x) / box.width) * size, ((clientY - box.y) / box.height) * size];
}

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
  if (state.panning.value || ("button" in event && event.button > 0)) return;
  const joins = event.ctrlKey || event.metaKey || event.shiftKey;
  const adds = !joins || !state.picked.value.includes(cell);
  if (joins || state.tapsMany.value) toggle(cell);
  else pick([cell]);
  drag = undefined;
  if (event instanceof PointerEvent && event.type === "pointerdown" && !state.tapsMany.value) {
    const clicked = cellsAround(cell, offsetIn(event.currentTarget as Element, event));
    drag = { pointer: event.pointerId, adds, draws: !joins, clicked, place: placeOf(event), hasMoved: false };
  }
}

/** A line that left the board and came back is joined up, as it would be drawn. */
function reach(cell: number): void {
  const [{ size }, gesture] = [state.puzzle.value, tool.value?.gesture];
  const isLine = state.space.value === "Set" && (gesture === "line" || gesture === "arrow");
  const way = isLine ? cellsCrossed(centreOf(state.cursor.value, size), centreOf(cell, size), size) : [cell];
  for (const next of way) if (next !== state.cursor.value) extend(next);
}

function dragTo(it: Drag, place: Place): void {
  if (!it.hasMoved && Math.hypot(place[0] - it.place[0], place[1] - it.place[1]) < TREMOR) return;
  for (const cell of cellsCrossed(it.place, place, state.puzzle.value.size)) {
    if (it.adds) reach(cell);
    else drop(cell);
  }
  it.place = place;
  it.hasMoved = true;
}

/** A browser reports a fast pointer only now and then, so this takes every cell between two reports. */
export function moveDrag(event: PointerEvent): void {
  const [it, missed] = [drag, event.getCoalescedEvents?.() ?? []];
  if (it?.pointer !== event.pointerId) return;
  batch(() => {
    for (const seen of [...missed, event]) dragTo(it, placeOf(seen));
  });
}

export function cancelDrag(): void {
  drag = undefined;
}

export function endDrag(event: PointerEvent): void {
  if (drag?.pointer !== event.pointerId) return;
  moveDrag(event);
  // A drag may end in the corner of a cell, which it would pass by on its way elsewhere.
  const last = cellAt(drag.place, state.puzzle.value.size, 1);
  if (drag.adds && drag.hasMoved && state.picked.value.length > 1 && last !== undefined) reach(last);
  if (drag.draws && state.space.value === "Set") {
    if (drag.clicked && state.picked.value.length === 1) drawAt(drag.clicked);
    else if (state.picked.value.every(state.isReachable)) drawGesture();
    else state.say("that is under the fog; lift the fog to change it", true);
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
