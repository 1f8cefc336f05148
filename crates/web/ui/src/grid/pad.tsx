import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../shared/icons";
import { classes, range } from "../shared/words";
import { digitChar } from "./cells";

const LONG_PRESS_MS = 420;

interface Props {
  size: number;
  /** Draws the keys as pencil marks. */
  pencil: boolean;
  /** The grid's digits, to count how many of each remain. With none, the keys show no count. */
  digits: readonly number[] | undefined;
  /** A second press of a key takes its digit out again. */
  toggles?: boolean;
  /** `held` is true for a long press or a right click. */
  onDigit(digit: number, held: boolean): void;
}

export function Pad({ size, pencil, digits, toggles, onDigit }: Props): ComponentChildren {
  const press = useRef({ timer: 0, held: false });
  const release = (): void => clearTimeout(press.current.timer);

  function key(digit: number): ComponentChildren {
    const left = size - (digits ?? []).filter((it) => it === digit).length;
    // A touch screen sends both our timer and a context menu for one long press.
    const hold = (): void => {
      release();
      if (!press.current.held) onDigit(digit, true);
      press.current.held = true;
    };
    return (
      <button
        key={digit}
        type="button"
        class={classes("key", left <= 0 && "spent")}
        data-digit={digit}
        aria-label={`${pencil ? "Pencil " : ""}${digitChar(digit)}${digits ? `, ${Math.max(left, 0)} left` : ""}`}
        onPointerDown={() => {
          release();
          press.current = { held: false, timer: window.setTimeout(hold, LONG_PRESS_MS) };
        }}
        onPointerUp={release}
        onPointerLeave={release}
        onPointerCancel={release}
        onContextMenu={(event) => {
          event.preventDefault();
          hold();
        }}
        onClick={(event) => (press.current.held && event.detail > 0) || onDigit(digit, false)}
      >
        <b>{digitChar(digit)}</b> {digits && <small>{left > 0 ? left : <Icon name="check" />}</small>}
      </button>
    );
  }

  // Keys to a row, under the board and beside it.
  const shape = { "--narrow": size <= 7 ? size : Math.ceil(size / 2), "--wide": size <= 5 ? size : size % 3 ? 4 : 3 };
  return (
    <fieldset
      class={classes("pad", pencil && "pencil")}
      style={shape}
      aria-label="Number pad"
      data-toggles={toggles}
      dir="ltr"
    >
      {range(size).map((index) => key(index + 1))}
    </fieldset>
  );
}
