// The small parts that every workspace is made of.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { causeOf } from "../../shared/checks";
import { classes } from "../../shared/words";
import { say } from "../model/state";

type Parent = { children?: ComponentChildren };

export const figure = (count: number): string => count.toLocaleString("en");

interface ButtonProps extends Parent {
  /** A refusal, thrown now or later, is shown as a message. */
  onClick(): unknown;
  label?: string;
  primary?: boolean;
  pressed?: boolean;
  off?: boolean;
  /** A double tap presses it once. */
  once?: boolean;
}

export async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    say(causeOf(error), true);
  }
}

export function Button({ onClick, label, primary, pressed, off, once, children }: ButtonProps): ComponentChildren {
  return (
    <button
      type="button"
      class={classes("button", primary && "primary")}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={off}
      data-once={once || undefined}
      onClick={() => off || reporting(onClick)}
    >
      {children}
    </button>
  );
}

/** A folded section draws nothing until it is opened. */
export function Section({ title, folded, children }: Parent & { title: string; folded?: boolean }): ComponentChildren {
  const [isOpen, setOpen] = useState(false);
  return folded ? (
    <details class="panel wb-section" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div>{isOpen && children}</div>
    </details>
  ) : (
    <section class="panel wb-section" aria-label={title}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}

export const Row = ({ children }: Parent): ComponentChildren => <div class="wb-row">{children}</div>;

export function Lines({ lines }: { lines: readonly string[] }): ComponentChildren {
  return (
    lines.length > 0 && (
      <ul class="wb-lines">
        {lines.map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ul>
    )
  );
}
