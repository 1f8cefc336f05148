import { useLayoutEffect } from "preact/hooks";
import { dialogsOpen } from "./dialog";

/** Whether no dialog or text field has a claim on the event. */
export function isForThePage({ target, defaultPrevented }: Event): boolean {
  const typing = target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
  return !typing && !defaultPrevented && dialogsOpen.peek() === 0;
}

/** Listens across the page. `handle` returns whether it used the key. */
export function useKeys(handle: (event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (isForThePage(event) && handle(event)) event.preventDefault();
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, [handle]);
}

/** The key in lower case, unless it is part of a browser shortcut. */
export function plainKey(event: KeyboardEvent): string | undefined {
  return event.ctrlKey || event.metaKey || event.altKey ? undefined : event.key.toLowerCase();
}

/** 1 for undo, -1 for redo, 0 for any other key. */
export function stepsBack(event: KeyboardEvent): number {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return 0;
  if (key === "z") return event.shiftKey ? -1 : 1;
  return key === "y" ? -1 : 0;
}
