import { signal } from "@preact/signals";

/** The width at which styles/table.css puts the panels under the board. */
const query = matchMedia("(width <= 48rem)");

export const isNarrow = signal(query.matches);
query.addEventListener("change", () => {
  isNarrow.value = query.matches;
});

/** On a narrow screen, scrolls just enough to show what a button has added below itself. */
export function reveal(element: Element | null): void {
  if (isNarrow.peek()) element?.scrollIntoView({ block: "nearest" });
}
