import type { ComponentChildren } from "preact";
import { classes, range } from "./words";

const PATHS = {
  back: "M14.5 5 7.5 12l7 7",
  next: "m9.5 5 7 7-7 7",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  erase: "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  reset: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  mute: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4.5a2.5 2.5 0 1 0 .01 0M8 14.5a2.5 2.5 0 1 0 .01 0",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.4-1.8 3M12 19v.01",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13l10.5-6.5z",
  calendar: "M4 6h16v14H4zM4 11h16M8.5 3.5v4M15.5 3.5v4",
  flame: "M12 3c1 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2-4.5.5 1.5 1 2 2 2.5C9.5 9 10 5.5 12 3z",
  endless: "M12 12c-2-3-3.5-4-5-4a4 4 0 0 0 0 8c4 0 6-8 10-8a4 4 0 0 1 0 8c-1.5 0-3-1-5-4z",
  star: "m12 2.8 2.8 5.9 6.4.8-4.7 4.5 1.2 6.4-5.7-3.2-5.7 3.2 1.2-6.4L2.8 9.5l6.4-.8z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, filled }: { name: IconName; filled?: boolean }): ComponentChildren {
  return (
    <svg class={classes("icon", `icon-${name}`, filled && "filled")} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  pressed?: boolean;
}

export function IconButton({ icon, label, onClick, pressed }: ButtonProps): ComponentChildren {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} aria-pressed={pressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

interface ToolProps extends ButtonProps {
  off?: boolean;
  /** A double tap presses it once. */
  once?: boolean;
}

/** An icon over its name. It stays focusable when it is off, so that focus is never dropped. */
export function Tool({ icon, label, onClick, pressed, off, once }: ToolProps): ComponentChildren {
  return (
    <button
      type="button"
      class="tool"
      aria-pressed={pressed}
      aria-disabled={off}
      data-once={once || undefined}
      onClick={() => off || onClick()}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
}

/** Earned stars are solid and the others hollow. */
export function Stars({ count }: { count: number }): ComponentChildren {
  return (
    <span class="stars" role="img" aria-label={`${count} of 3 stars`}>
      {range(3).map((index) => (
        <Icon key={index} name="star" filled={index < count} />
      ))}
    </span>
  );
}
