// A double tap does one thing. Its first tap often changes what lies under the finger: a card closes, a list closes
// up, a new screen opens. The second is then dropped, as it is on a control that is marked `data-once`.
// Among keys marked `data-toggles` it is dropped only on the same key, where it would take back the first.

const CONTROLS = "a, button, summary, label, input, select, [role=gridcell]";
/** Safari does not count taps, so they are also timed. */
const LONGEST_GAP_MS = 350;
const FARTHEST_PX = 16;

interface Tap {
  event: MouseEvent;
  control: Element | null;
  /** What a text button said. One that says something else now is another button. */
  words: string | null;
}

function tapOf(event: MouseEvent): Tap {
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  const words = control?.matches(".button") ? (control.getAttribute("aria-label") ?? control.textContent) : null;
  return { event, control, words };
}

function isSecond(event: MouseEvent, first: MouseEvent, isTouch: boolean): boolean {
  if (Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY) > FARTHEST_PX) return false;
  return event.detail > 1 || (isTouch && event.timeStamp - first.timeStamp < LONGEST_GAP_MS);
}

function isSlip(second: Tap, first: Tap): boolean {
  if (second.control?.matches("[data-once]")) return true;
  if (second.control === first.control) {
    return second.words !== first.words || Boolean(second.control?.closest("[data-toggles]"));
  }
  // A quick finger may be on its way to the next key, so what counts is whether the first control is still there.
  return document.elementFromPoint(first.event.clientX, first.event.clientY)?.closest(CONTROLS) !== first.control;
}

export function guardDoubleTaps(): void {
  let first: Tap | undefined;
  let isTouch = false;
  let isPressed = false;
  const notePress = (event: PointerEvent): void => {
    isTouch = event.pointerType === "touch";
    isPressed = true;
  };
  const judge = (event: MouseEvent): void => {
    // Keys, screen readers and labels also click, with no press of their own.
    if (!isPressed || event.detail === 0) return;
    isPressed = false;
    const tap = tapOf(event);
    if (first && isSecond(event, first.event, isTouch) && isSlip(tap, first)) {
      event.preventDefault();
      event.stopPropagation();
      first = undefined;
    } else {
      first = tap;
    }
  };
  addEventListener("pointerdown", notePress, true);
  addEventListener("click", judge, true);
}
