import type { ComponentChildren } from "preact";
import { IconButton } from "./icons";
import { classes } from "./words";

interface Props {
  class?: string;
  title: string;
  /** Small print under the title. */
  note?: string | false | undefined;
  action: { label: string; run(): void };
  close?: { label: string; run(): void };
  children?: ComponentChildren;
}

/** Something that the game says, with a way on. Its buttons keep their places, and long words scroll beneath them. */
export function Card({ class: kind, title, note, action, close, children }: Props): ComponentChildren {
  return (
    <div class={classes("coach with-action", kind)}>
      <header>
        <div>
          <h2>{title}</h2>
          {note && <small>{note}</small>}
        </div>
        <button type="button" class="button primary" onClick={action.run}>
          {action.label}
        </button>
        {close && <IconButton icon="close" label={close.label} onClick={close.run} />}
      </header>
      {children && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard
        <div key={action.label} class="words" tabIndex={0}>
          {children}
        </div>
      )}
    </div>
  );
}
