// The card beside the pad in Play. It has a room of one size, for a hint or else for how the grid stands. A later
// stage of a hint is in neither the card nor the board until it is asked for.

import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, sentence } from "../../shared/words";
import { flagged, type Overlay, stepOverlay } from "../board/overlay";
import { Button } from "../controls/basics";
import { Job } from "../engine/job";
import type { Hint } from "../engine/types";
import { unenforced } from "../model/drawn";
import { applyStep, eraseFrom, revealDigit } from "../model/playing";
import { preferences } from "../model/preferences";
import { opened, played, puzzle, view } from "../model/state";
import { beyondTheUsual } from "../model/wording";
import { Explanation } from "./explanation";

const NEXT = ["Name the technique", "Explain why", "Show the effect"];
const ENDINGS = {
  solved: "The puzzle is solved.",
  hidden: "No step follows from the clues that are wholly in view.",
  stalled: "No step follows from the rules that are enforced.",
};

const job = new Job<Hint>();
const stage = signal(0);
const position = computed(() => JSON.stringify([opened.value, played.value]));
const hint = computed(() => job.about(position.value));
const settersWords = computed(() => beyondTheUsual(puzzle.value.metadata?.rules));
/** The setter wrote of more than the usual rules, and the puzzle holds no others. */
const isOnlyInWords = computed(() => {
  const { rules = [], fog } = puzzle.value;
  return settersWords.value !== "" && rules.length === 0 && !fog;
});

export function hintOverlay(): Overlay {
  const it = hint.value;
  if (it?.kind === "step") return stepOverlay(it.step, stage.value);
  return it && "cells" in it ? { flags: flagged(it.cells, "fault", "look again") } : {};
}

function dismiss(): void {
  job.forget();
  stage.value = 0;
}

function ask(): unknown {
  if (job.isBusyWith(position.value)) return undefined;
  dismiss();
  return job.run(position.value, (api) => api.hint(played.value));
}

/** One button leads through every stage, so that focus stays on it. */
function wayOn(it: Hint | undefined): [label: string, action: () => unknown] {
  const finish = (action: () => void) => (): void => {
    dismiss();
    action();
  };
  const next = NEXT[stage.value];
  if (it?.kind === "step" && next) return [next, () => stage.value++];
  if (it?.kind === "step") return ["Apply this step", finish(() => applyStep(it.step, it.candidates))];
  if (it?.kind === "mistake") return ["Erase what is wrong", finish(() => eraseFrom(it.cells))];
  const isStuck = it?.kind === "stalled" || it?.kind === "hidden";
  return isStuck && puzzle.value.solution ? ["Reveal a digit", finish(revealDigit)] : ["Get a hint", ask];
}

function HintWords({ it }: { it: Hint }): ComponentChildren {
  if (it.kind !== "step") return <p>{"message" in it ? sentence(it.message) : ENDINGS[it.kind]}</p>;
  return (
    <>
      {it.steps > 1 && <p class="soft">{`The next digit is ${counted(it.steps, "step")} away.`}</p>}
      <Explanation step={it.step} stage={stage.value} />
    </>
  );
}

/** The verdict on a full grid, or a conflict. */
function verdict(): ComponentChildren {
  const { won, full, conflicts } = view.value;
  const unchecked = unenforced.value || (isOnlyInWords.value && "setter's rules");
  const isUnchecked = unchecked && !puzzle.value.solution;
  if (won && isUnchecked) return <p>{`It keeps every enforced rule. Check the ${unchecked} yourself.`}</p>;
  if (won) return <strong class="wb-good">Solved!</strong>;
  if (preferences.value.conflicts && conflicts[0]) return <p class="wb-trouble">{sentence(conflicts[0].message)}</p>;
  if (!full) return undefined;
  const why = conflicts.length > 0 ? "it breaks a rule" : "it is not the setter's solution";
  return <p class="wb-trouble">{`The grid is full, but ${why}.`}</p>;
}

/** What sets this puzzle apart from a plain one. */
function Reminder(): ComponentChildren {
  const [usual, ...special] = view.value.rules;
  const [words, enforced] = [settersWords.value, special.join(" ")];
  return (
    <>
      {unenforced.value && <p class="wb-trouble">{`Not enforced: ${unenforced.value}.`}</p>}
      {!unenforced.value && isOnlyInWords.value && <p class="wb-trouble">Not enforced, beyond the usual rules:</p>}
      <p class="soft">{words || enforced || usual}</p>
      {words && enforced && <p class="soft">{`Only this is enforced: ${enforced}`}</p>}
    </>
  );
}

export function Coach(): ComponentChildren {
  const [it, room] = [hint.value, useRef<HTMLDivElement>(null)];
  const [[label, action], isBusy] = [wayOn(it), job.isBusyWith(position.value)];
  const trouble = job.troubleWith(position.value);
  const news = isBusy ? (
    <p>Looking for a step…</p>
  ) : it ? (
    <HintWords it={it} />
  ) : trouble ? (
    sentence(trouble)
  ) : (
    verdict()
  );
  useLayoutEffect(() => {
    const newest = room.current?.querySelector<HTMLElement>(".wb-stages > :last-child");
    room.current?.scrollTo(0, stage.value > 0 ? (newest?.offsetTop ?? 0) : 0);
  }, [it, stage.value]);
  return (
    <section class="wb-coach" aria-label="Hints">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard */}
      <div class="wb-coach-words" ref={room} tabIndex={0}>
        <div role="status">{news}</div>
        {!news && <Reminder />}
      </div>
      <Button primary onClick={action}>
        {label}
      </Button>
      {(it || isBusy) && <Button onClick={dismiss}>{isBusy ? "Cancel" : "Dismiss"}</Button>}
    </section>
  );
}
