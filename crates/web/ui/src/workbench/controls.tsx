// The small parts that every workspace is made of.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { causeOf } from "../shared/checks";
import { classes, sentence } from "../shared/words";
import type { Job } from "./engine/job";
import { quick } from "./engine/quick";
import type { Puzzle } from "./engine/types";
import { say } from "./model/state";

type Parent = { children?: ComponentChildren };

export const figure = (count: number): string => count.toLocaleString("en");
export const unhyphenated = (id: string): string => id.replaceAll("-", " ");

interface ButtonProps extends Parent {
  /** A refusal, thrown now or later, is shown as a message. */
  onClick(): unknown;
  label?: string;
  primary?: boolean;
  pressed?: boolean;
  off?: boolean;
}

export async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    say(causeOf(error), true);
  }
}

export function Button({ onClick, label, primary, pressed, off, children }: ButtonProps): ComponentChildren {
  return (
    <button
      type="button"
      class={classes("button", primary && "primary")}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={off}
      onClick={() => off || reporting(onClick)}
    >
      {children}
    </button>
  );
}

export function Section({ title, folded, children }: Parent & { title: string; folded?: boolean }): ComponentChildren {
  return folded ? (
    <details class="panel wb-section">
      <summary>{title}</summary>
      <div>{children}</div>
    </details>
  ) : (
    <section class="panel wb-section" aria-label={title}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}

export const Row = ({ children }: Parent): ComponentChildren => <div class="wb-row">{children}</div>;

interface Input<T> {
  label: string;
  value: T;
  onChange(value: T): unknown;
}

/** Ties a control to a signal. */
export function bind<T>(source: Signal<T>): Omit<Input<T>, "label"> {
  return {
    value: source.value,
    onChange(value) {
      source.value = value;
    },
  };
}

/** Ties a control to one key of a signal's object. */
export function bindKey<T, K extends keyof T>(source: Signal<T>, key: K): Omit<Input<T[K]>, "label"> {
  return {
    value: source.value[key],
    onChange(value) {
      source.value = { ...source.value, [key]: value };
    },
  };
}

export function Check({ label, value, onChange }: Input<boolean>): ComponentChildren {
  return (
    <label class="wb-check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Text({
  label,
  value,
  onChange,
  rows,
  most,
}: Input<string> & { rows?: number; most?: number }): ComponentChildren {
  const onInput = (event: { currentTarget: { value: string } }): unknown => onChange(event.currentTarget.value);
  const shared = { value, onInput, maxLength: most, "aria-label": label };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one control or the other
    <label class={classes("wb-field", rows !== undefined && "wide")}>
      {label}
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
    </label>
  );
}

/** A whole number, held to its range. The field keeps what is being typed until it is left. */
export function Whole({
  label,
  value,
  onChange,
  least = 0,
  most = 2 ** 32 - 1,
}: Input<number> & { least?: number; most?: number }): ComponentChildren {
  const held = (text: string): number => Math.max(least, Math.min(most, Math.trunc(Number(text)) || 0));
  const settle = (field: HTMLInputElement | null): void => {
    if (field && field !== document.activeElement) field.value = String(value);
  };
  return (
    <label class="wb-field">
      {label}
      <input
        ref={settle}
        type="number"
        min={least}
        max={most}
        onInput={(event) => onChange(held(event.currentTarget.value))}
        onBlur={(event) => settle(event.currentTarget)}
      />
    </label>
  );
}

type Option = string | { id: string; name: string };

export function Choice({
  label,
  value,
  onChange,
  options,
}: Input<string> & { options: readonly Option[] }): ComponentChildren {
  const named = options.map((it) => (typeof it === "string" ? { id: it, name: unhyphenated(it) } : it));
  return (
    <label class="wb-field">
      {label}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {named.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FileButton({ label, onFile }: { label: string; onFile(file: File): unknown }): ComponentChildren {
  const take = async (field: HTMLInputElement): Promise<void> => {
    const file = field.files?.[0];
    if (file) await reporting(() => onFile(file));
    field.value = "";
  };
  return (
    <label class="button wb-file">
      {label}
      <input type="file" class="unseen-text" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

/** A job's progress with a way to cancel it, and why its last run gave nothing. */
export function Running<T>({ job, effort }: { job: Job<T>; effort?: string }): ComponentChildren {
  const [headway, trouble] = [job.headway.value, job.trouble.value];
  return (
    <>
      {headway && (
        <Row>
          <progress
            aria-label="Progress"
            max={headway.planned || undefined}
            value={headway.planned ? headway.done : undefined}
          />
          <span class="soft">{effort && `${figure(headway.effort)} ${effort}`}</span>
          <Button onClick={() => job.cancel()}>Cancel</Button>
        </Row>
      )}
      <p role="status" class="wb-trouble">
        {trouble && sentence(trouble)}
      </p>
    </>
  );
}

export function Stale<T>({ job, subject }: { job: Job<T>; subject: string }): ComponentChildren {
  return job.last.value && !job.about(subject) && <p class="wb-trouble">Out of date: the puzzle has changed since.</p>;
}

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

const thumbnails = new WeakMap<Puzzle, string>();

/** An image, in which nothing can run. */
export function Thumbnail({ puzzle }: { puzzle: Puzzle }): ComponentChildren {
  const source = thumbnails.get(puzzle) ?? `data:image/svg+xml,${encodeURIComponent(quick.thumbnail(puzzle))}`;
  thumbnails.set(puzzle, source);
  return <img class="wb-thumbnail" alt="" src={source} />;
}
