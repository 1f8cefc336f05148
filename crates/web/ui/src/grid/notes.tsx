import type { ComponentChildren } from "preact";
import { classes } from "../shared/words";
import { digitChar } from "./cells";

interface Props {
  size: number;
  digits: readonly number[];
  /** Digits that a hint rules out. They show crossed through, noted or not. */
  struck?: readonly number[];
  /** The digit being looked at. */
  matching?: number;
}

/** Pencil marks, each digit in a place of its own. */
export function Notes({ size, digits, struck = [], matching }: Props): ComponentChildren {
  const across = Math.ceil(Math.sqrt(size));
  const shown = [...new Set([...digits, ...struck])];
  return (
    shown.length > 0 && (
      <span class="notes" aria-hidden="true" style={{ "--across": across, "--down": Math.ceil(size / across) }}>
        {shown.map((digit) => (
          <span
            key={digit}
            class={classes(struck.includes(digit) && "struck", digit === matching && "matching")}
            data-note={digitChar(digit)}
            style={{ gridArea: `${Math.ceil(digit / across)} / ${((digit - 1) % across) + 1}` }}
          />
        ))}
      </span>
    )
  );
}
