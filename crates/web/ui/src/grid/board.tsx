// biome-ignore-all lint/a11y/useSemanticElements: HTML has no element for an interactive grid
// biome-ignore-all lint/a11y/useFocusableInteractive: in a grid the cells take focus, and the rows do not

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useKeys } from "../shared/keys";
import { classes, range } from "../shared/words";
import { cellAfterKey } from "./cells";

export interface CellView {
  label: string;
  class?: string;
  invalid?: boolean;
  readOnly?: boolean;
  disabled?: boolean;
  /** A small caption in the corner, such as the name that a hint uses. */
  tag?: string | undefined;
  content?: ComponentChildren;
}

/** Left, top, width and height in cells, from the grid's top-left corner. */
export type View = readonly [number, number, number, number];

interface Props {
  label: string;
  columns: number;
  rows: number;
  /** Room for what lies outside the grid. */
  view: View;
  class?: string;
  /** The one cell that takes focus. */
  cursor: number;
  /** Every selected cell, on a board that selects many. */
  selection?: ReadonlySet<number>;
  cell(cell: number): CellView;
  /** A pointer went down on a cell, or a key moved there. */
  onCursor(cell: number, event: PointerEvent | KeyboardEvent | MouseEvent): void;
  /** The owner moves the cursor for keys, as where a page has two boards. */
  keysElsewhere?: boolean;
  /** A click, Enter or Space. */
  onActivate?(cell: number): void;
  /** Drawn below the cells, and above them. Both are placed against the grid itself. */
  under?: ComponentChildren;
  children?: ComponentChildren;
}

/** A grid of cells that scales to its box. Lengths inside it can use `--cell`. */
export function Board(props: Props): ComponentChildren {
  const { columns, rows, cursor, selection, onCursor, onActivate } = props;
  const [left, top, width, height] = props.view;
  const grid = useRef<HTMLDivElement>(null);
  const focus = (cell: number): void => grid.current?.querySelector<HTMLElement>(`[data-cell="${cell}"]`)?.focus();

  useLayoutEffect(() => {
    if (grid.current?.contains(document.activeElement)) focus(cursor);
  }, [cursor]);

  useKeys((event) => {
    const next = cellAfterKey(event, cursor, columns, rows);
    if (next === undefined || props.keysElsewhere) return false;
    onCursor(next, event);
    focus(next);
    return true;
  });

  function cell(index: number): ComponentChildren {
    const view = props.cell(index);
    const selected = selection?.has(index) ?? index === cursor;
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!onActivate || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      onActivate(index);
    };
    // Assistive technology clicks with no pointer event first.
    const onClick = (event: MouseEvent): void => {
      if (event.detail === 0) onCursor(index, event);
      onActivate?.(index);
    };
    return (
      <div
        key={index}
        role="gridcell"
        class={classes("cell", view.class)}
        data-cell={index}
        tabIndex={index === cursor ? 0 : -1}
        aria-label={view.label}
        aria-selected={selected}
        aria-invalid={view.invalid}
        aria-readonly={view.readOnly}
        aria-disabled={view.disabled}
        onPointerDown={(event) => onCursor(index, event)}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        {view.content}
        {view.tag && <span class="tag" aria-hidden="true" data-tag={view.tag} />}
      </div>
    );
  }

  const shape = { "--left": left, "--top": top, "--width": width, "--height": height, "--columns": columns };
  return (
    <div class={classes("board", props.class)} style={shape} dir="ltr">
      <div class="board-area">
        {props.under}
        <div ref={grid} role="grid" aria-label={props.label} aria-multiselectable={selection && true}>
          {range(rows).map((row) => (
            <div key={row} role="row">
              {range(columns).map((column) => cell(row * columns + column))}
            </div>
          ))}
        </div>
        {props.children}
      </div>
    </div>
  );
}
