// Labelled inputs.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useReducer } from "preact/hooks";
import { classes } from "../../shared/words";
import { reporting } from "./basics";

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

/** Draws the control again after each change, so that one that was refused does not stay on show. */
function useChange<T>(onChange: (value: T) => unknown): (value: T) => void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  return (value) => {
    void reporting(() => onChange(value));
    redraw();
  };
}

export function Check({ label, value, onChange }: Input<boolean>): ComponentChildren {
  const change = useChange(onChange);
  return (
    <label class="wb-check">
      <input type="checkbox" checked={value} onChange={(event) => change(event.currentTarget.checked)} />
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
  onEnter,
}: Input<string> & { rows?: number; most?: number; onEnter?(): unknown }): ComponentChildren {
  const onInput = (event: { currentTarget: { value: string } }): unknown => onChange(event.currentTarget.value);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (onEnter && event.key === "Enter" && !event.isComposing && !event.repeat) void reporting(onEnter);
  };
  const shared = { value, onInput, onKeyDown, maxLength: most, "aria-label": label };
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
}: Omit<Input<number>, "value"> & { value: number | undefined; least?: number; most?: number }): ComponentChildren {
  const held = (text: string): number => Math.max(least, Math.min(most, Math.trunc(Number(text)) || 0));
  const settle = (field: HTMLInputElement | null): void => {
    if (field && field !== document.activeElement) field.value = String(value ?? "");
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

type Option = string | { id: string; name: string; group?: string };

export function Choice({
  label,
  value,
  onChange,
  options,
}: Input<string> & { options: readonly Option[] }): ComponentChildren {
  const change = useChange(onChange);
  const named: Exclude<Option, string>[] = options.map((it) =>
    typeof it === "string" ? { id: it, name: it.replaceAll("-", " ") } : it,
  );
  const optionsIn = (group?: string): ComponentChildren =>
    named.map(
      (it) =>
        it.group === group && (
          <option key={it.id} value={it.id}>
            {it.name}
          </option>
        ),
    );
  return (
    <label class="wb-field">
      {label}
      <select aria-label={label} value={value} onChange={(event) => change(event.currentTarget.value)}>
        {optionsIn()}
        {[...new Set(named.flatMap((it) => it.group ?? []))].map((group) => (
          <optgroup key={group} label={group}>
            {optionsIn(group)}
          </optgroup>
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
