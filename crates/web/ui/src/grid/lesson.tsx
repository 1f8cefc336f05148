// A hint, told in stages. A later stage is not in the page until it is asked for.

import type { ComponentChildren } from "preact";
import type { Candidate, Step } from "../engine/types";
import { Card } from "../shared/card";

const STAGES = ["Name the idea", "Explain why", "Show the result"];
const PER_STEP = STAGES.length + 1;

export interface Lesson {
  steps: Step[];
  /** How many stages have been passed, over all the steps. */
  shown: number;
}

/** What the stages so far point at on the board. */
export interface Pointers {
  area: string[];
  cells: string[];
  clues: number[];
  /** The cells that the words call by name. */
  named: string[];
  struck: Candidate[];
  placed: Candidate[];
}

function place({ steps, shown }: Lesson): { step: Step | undefined; index: number; stage: number } {
  const index = Math.floor(shown / PER_STEP);
  return { step: steps[index], index, stage: shown % PER_STEP };
}

/** The paragraphs of the stage reached. */
function wordsOf(lesson: Lesson): string[] {
  const { step, stage } = place(lesson);
  if (!step) return [];
  const { look, reasoning, effect } = step.explanation;
  return stage < 2 ? [look] : stage === 2 ? [reasoning] : [reasoning, effect];
}

export function isTold(lesson: Lesson): boolean {
  return lesson.shown >= lesson.steps.length * PER_STEP - 1;
}

export function pointersOf(lesson: Lesson): Pointers {
  const { step, index, stage } = place(lesson);
  const done = lesson.steps.slice(0, stage === STAGES.length ? index + 1 : index);
  const area = step?.evidence.areas.flatMap((it) => it.cells) ?? [];
  return {
    named:
      wordsOf(lesson)
        .join(" ")
        .match(/r\d+c\d+/g) ?? [],
    area: area.length > 0 ? area : (step?.evidence.cells ?? []),
    cells: (stage >= 2 && step?.evidence.cells) || [],
    clues: (stage >= 1 && step?.evidence.clues) || [],
    struck: done.flatMap((it) => it.eliminations),
    placed: done.flatMap((it) => it.placements),
  };
}

interface Props {
  lesson: Lesson;
  /** Shows the next stage, and after the last applies the result. */
  onMore(): void;
  onClose(): void;
}

export function LessonCard({ lesson, onMore, onClose }: Props): ComponentChildren {
  const { step, index, stage } = place(lesson);
  if (!step) return null;
  const [words = "", effect] = wordsOf(lesson);
  const last = step.placements.length > 0 ? "Place it" : "Done";
  return (
    <Card
      class="lesson"
      title={stage >= 1 ? step.explanation.technique : "Hint"}
      note={lesson.steps.length > 1 && `Step ${index + 1} of ${lesson.steps.length}`}
      action={{ label: STAGES[stage] ?? (isTold(lesson) ? last : "Next step"), run: onMore }}
      close={{ label: "Close the hint", run: onClose }}
    >
      {effect && <p class="effect">{effect}</p>}
      <p>{words}</p>
    </Card>
  );
}
