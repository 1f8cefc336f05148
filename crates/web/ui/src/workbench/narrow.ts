import { signal } from "@preact/signals";

/** The screens on which styles/table.css and styles/phone.css put the panels under the pad. */
const query = matchMedia("(width <= 48rem) or (height <= 30rem)");

export const isNarrow = signal(query.matches);
query.addEventListener("change", () => {
  isNarrow.value = query.matches;
});

/** On a narrow screen, scrolls just enough to show what a button has added below itself. */
export function reveal(element: Element | null): void {
  if (isNarrow.peek()) element?.scrollIntoView({ block: "nearest" });
}
