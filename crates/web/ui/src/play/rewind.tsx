import type { ComponentChildren } from "preact";
import type { Prospect } from "../engine/types";
import { counted } from "../shared/words";

export interface Verdict {
  prospect: Prospect;
  /** For a dead position, how many steps back the latest one known to be winnable lies, if the history has one. */
  back?: number;
}

/** Judges the last of `moments`, and if it is dead looks back for a way out. */
export async function judge<T>(moments: readonly T[], ask: (moment: T) => Promise<Prospect>): Promise<Verdict> {
  for (const [back, moment] of moments.toReversed().entries()) {
    const prospect = await ask(moment);
    if (back === 0 && prospect !== "dead") return { prospect };
    if (prospect === "open") return { prospect: "dead", back };
  }
  return { prospect: "dead" };
}

interface Props {
  verdict: Verdict;
  /** Why, where that is known. */
  cause?: string | undefined;
  onRewind(back: number): void;
  onReset(): void;
}

export function VerdictCard({ verdict: { prospect, back }, cause, onRewind, onReset }: Props): ComponentChildren {
  if (prospect === "open") return <p class="coach good">So far, so good: this can still be won.</p>;
  if (prospect === "unknown") return <p class="coach">The search ran out before it could tell if this can be won.</p>;
  return (
    <div class="coach trouble">
      <p>This position can no longer be won. {cause}</p>
      <button type="button" class="button primary" onClick={() => (back ? onRewind(back) : onReset())}>
        {back ? `Rewind ${counted(back, "step")}` : "Start again"}
      </button>
    </div>
  );
}
