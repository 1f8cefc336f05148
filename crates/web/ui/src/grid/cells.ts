// Cells are numbered in reading order from 0, and written `r1c2` from 1.

export function cellName(cell: number, size: number): string {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

export function cellNumber(name: string, size: number): number {
  const [row = 1, column = 1] = name.slice(1).split("c").map(Number);
  return (row - 1) * size + column - 1;
}

export function spokenCell(cell: number, size: number): string {
  return `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;
}

/** 1 to 9, then A to G. */
export function digitChar(digit: number): string {
  return digit.toString(17).toUpperCase();
}

/** The digit of a key, or 0. The key's place is read too, since Shift and some layouts change what it types. */
export function digitOfKey(event: KeyboardEvent, size: number): number {
  const typed = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key;
  const digit = typed.length === 1 ? Number.parseInt(typed, 17) : 0;
  return digit <= size ? digit : 0;
}

/** Where a key moves the cursor, or undefined if it is no such key. */
export function cellAfterKey(event: KeyboardEvent, cell: number, columns: number, rows: number): number | undefined {
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  const places: Record<string, [number, number]> = {
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, rows - 1), column],
    ArrowLeft: [row, Math.max(column - 1, 0)],
    ArrowRight: [row, Math.min(column + 1, columns - 1)],
    Home: [event.ctrlKey ? 0 : row, 0],
    End: [event.ctrlKey ? rows - 1 : row, columns - 1],
  };
  const place = event.altKey || event.metaKey ? undefined : places[event.key];
  return place && place[0] * columns + place[1];
}
