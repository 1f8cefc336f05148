// Hints and checks for a number grid. Whatever is shown belongs to one position, and goes when that changes.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Candidate } from "../engine/types";
import type { Entries } from "../grid/entries";
import { isTold, type Lesson, LessonCard, type Pointers, pointersOf } from "../grid/lesson";
import { settings } from "../saves/settings";
import type { Sitting } from "../saves/sitting";
import { causeOf } from "../shared/checks";
import { timeline } from "../shared/history";
import { sentence } from "../shared/words";
import { judge, type Verdict, VerdictCard } from "./rewind";

interface Counsel {
  lesson?: Lesson;
  verdict?: Verdict;
  message?: string;
  /** Cells to look at again. */
  doubted?: string[];
}

export interface Coach {
  counsel: Counsel | undefined;
  pointers: Pointers;
  card: ComponentChildren;
  hint(): void;
  check(): void;
}

export function useGridCoach(board: unknown, sitting: Sitting<Entries>, onPlace: (it: Candidate[]) => void): Coach {
  const { digits } = sitting.history.value.present;
  const [latest, setLatest] = useState<{ digits: readonly number[]; counsel: Counsel }>();
  const busy = useRef(false);
  const counsel = latest?.digits === digits ? latest.counsel : undefined;
  const show = (next: Counsel): void => setLatest({ digits, counsel: next });
  const fail = (error: unknown): Counsel => ({ message: sentence(causeOf(error)) });
  const isCurrent = (): boolean => sitting.history.peek().present.digits === digits;
  const judged = (): Promise<Verdict> =>
    judge(timeline(sitting.history.peek()), (moment) => engine((api) => api.prospect(board, moment.digits)));

  async function fetchHint(): Promise<Counsel> {
    const hint = await engine((api) => api.hint(board, digits));
    if (hint.kind !== "steps" && !("cells" in hint)) return { message: "No known technique finds a step from here." };
    if (isCurrent()) sitting.countHint();
    if (hint.kind === "steps") return { lesson: { steps: hint.steps, shown: 0 } };
    return { verdict: await judged(), message: sentence(hint.message), doubted: hint.cells };
  }

  function hint(): void {
    const lesson = counsel?.lesson;
    if (lesson && isTold(lesson)) {
      setLatest(undefined);
      onPlace(pointersOf(lesson).placed);
    } else if (lesson) {
      show({ lesson: { ...lesson, shown: lesson.shown + 1 } });
    } else if (!busy.current && !counsel?.doubted) {
      busy.current = true;
      void fetchHint()
        .catch(fail)
        .then((next) => {
          busy.current = false;
          show(next);
        });
    }
  }

  const warns = settings.value.warnOfWrongDigits;
  useEffect(() => {
    if (!warns) return;
    judged().then(
      (verdict) => verdict.prospect === "dead" && isCurrent() && show({ verdict }),
      (error) => show(fail(error)),
    );
  }, [digits, warns]);

  const doubted = counsel?.doubted ?? [];
  const nothing = { area: [], cells: doubted, named: doubted, clues: [], struck: [], placed: [] };
  return {
    counsel,
    pointers: counsel?.lesson ? pointersOf(counsel.lesson) : nothing,
    hint,
    check: () =>
      void judged()
        .then((verdict): Counsel => ({ verdict }), fail)
        .then(show),
    card: counsel?.lesson ? (
      <LessonCard lesson={counsel.lesson} onMore={hint} onClose={() => setLatest(undefined)} />
    ) : counsel?.verdict ? (
      <VerdictCard
        verdict={counsel.verdict}
        cause={counsel.message}
        onRewind={(back) => sitting.travel(back)}
        onReset={() => sitting.reset()}
      />
    ) : (
      counsel && <p class="coach">{counsel.message}</p>
    ),
  };
}
