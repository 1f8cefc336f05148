import type { ComponentChildren } from "preact";
import type { Prospect } from "../engine/types";
import { Card } from "../shared/card";
import { type History, timeline } from "../shared/history";
import { counted } from "../shared/words";

export interface Verdict<T> {
  prospect: Prospect;
  /** For a dead position, the latest moment that is known to be winnable, if the history has one. */
  wayOut?: T;
}

/** Judges the present, and if it is dead looks back for a way out. */
export async function judge<T>(history: History<T>, ask: (moment: T) => Promise<Prospect>): Promise<Verdict<T>> {
  const prospect = await ask(history.present);
  if (prospect !== "dead") return { prospect };
  for (const moment of history.past.toReversed()) {
    if ((await ask(moment)) === "open") return { prospect, wayOut: moment };
  }
  return { prospect };
}

interface Props<T> {
  verdict: Verdict<T>;
  history: History<T>;
  /** Why, or what else can be done. */
  detail?: string | undefined;
  onRewind(back: number): void;
  onReset(): void;
}

export function VerdictCard<T>({ verdict, history, detail = "", onRewind, onReset }: Props<T>): ComponentChildren {
  const { prospect, wayOut } = verdict;
  if (prospect === "open") return <p class="coach good">So far, so good: this can still be won.</p>;
  if (prospect === "unknown") return <p class="coach">The search ran out before it could tell if this can be won.</p>;
  // Counted now, since pencil marks add steps and leave the verdict standing.
  const back = wayOut === undefined ? 0 : timeline(history).reverse().indexOf(wayOut);
  const rewind = { label: `Rewind ${counted(back, "step")}`, run: () => onRewind(back) };
  return (
    <Card class="trouble" title="A dead end" action={back > 0 ? rewind : { label: "Start again", run: onReset }}>
      <p>{`As it stands, this can no longer be won. ${detail}`}</p>
    </Card>
  );
}
