// Hints and checks for a number grid.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { searcher } from "../engine/client";
import type { Candidate, Layout } from "../engine/types";
import { cellName, digitChar } from "../grid/cells";
import type { Entries } from "../grid/entries";
import { isTold, type Lesson, LessonCard, type Pointers, pointersOf } from "../grid/lesson";
import { settings } from "../saves/settings";
import type { Sitting } from "../saves/sitting";
import { Card } from "../shared/card";
import { useCounsel } from "./counsel";
import { type Finding, factsOf, findHint } from "./grid-hint";
import { judge, type Verdict, VerdictCard } from "./rewind";

type Counsel =
  | Extract<Finding, { kind: "mistake" | "none" }>
  | { kind: "lesson"; lesson: Lesson }
  | { kind: "verdict"; verdict: Verdict<Entries>; isHint?: boolean };

interface Table {
  board: unknown;
  layout: Layout;
  sitting: Sitting<Entries>;
  onPlace(placements: Candidate[]): void;
  onErase(cells: number[]): void;
}

export interface Coach {
  pointers: Pointers;
  card: ComponentChildren;
  /** Whether `hint` goes on with a hint that is open, rather than asking for another. */
  isTeaching: boolean;
  hint(): void;
  check(): void;
}

export function useGridCoach({ board, layout, sitting, onPlace, onErase }: Table): Coach {
  const history = sitting.history.value;
  const { digits } = history.present;
  const counsellor = useCounsel<readonly number[], Counsel>(() => sitting.history.peek().present.digits);
  const { counsel, close } = counsellor;
  const judged = (): Promise<Verdict<Entries>> =>
    judge(sitting.history.peek(), (moment) => searcher.call((api) => api.prospect(board, moment.digits)));

  async function fetchHint(position: readonly number[], isWanted: () => boolean): Promise<Counsel> {
    const finding = await findHint(board, position);
    if (isWanted()) sitting.chargeHint(factsOf(finding, position, layout));
    if (finding.kind === "steps") return { kind: "lesson", lesson: { steps: finding.steps, shown: 0 } };
    return finding.kind === "dead" ? { kind: "verdict", verdict: await judged(), isHint: true } : finding;
  }

  function hint(): void {
    if (counsel?.kind !== "lesson") {
      counsellor.ask("hint", fetchHint);
    } else if (isTold(counsel.lesson)) {
      close();
      onPlace(pointersOf(counsel.lesson).placed);
    } else {
      counsellor.show(digits, { kind: "lesson", lesson: { ...counsel.lesson, shown: counsel.lesson.shown + 1 } });
    }
  }

  const warns = settings.value.warnOfWrongDigits;
  useEffect(() => {
    if (!warns) return;
    // Nobody asked, so a search that fails or is cancelled says nothing.
    judged().then(
      (verdict) => verdict.prospect === "dead" && counsellor.volunteer(digits, { kind: "verdict", verdict }),
      () => undefined,
    );
  }, [digits, warns]);

  const wrong = counsel?.kind === "mistake" ? counsel.cells : [];
  const named = wrong.map((cell) => cellName(cell, layout.size));

  function card(): ComponentChildren {
    switch (counsel?.kind) {
      case undefined:
        return counsellor.interim;
      case "none":
        return <p class="coach">{counsel.why}</p>;
      case "lesson":
        return <LessonCard lesson={counsel.lesson} onMore={hint} onClose={close} />;
      case "verdict":
        return (
          <VerdictCard
            verdict={counsel.verdict}
            history={history}
            detail={counsel.isHint ? undefined : "To keep your later digits, a hint can find the wrong one."}
            onRewind={(back) => sitting.travel(back)}
            onReset={() => sitting.reset()}
          />
        );
      case "mistake": {
        const entries = wrong.map((cell, at) => `${digitChar(digits[cell] ?? 0)} in ${named[at]}`);
        const isOne = wrong.length === 1;
        return (
          <Card
            class="trouble"
            title={isOne ? "A wrong digit" : "Wrong digits"}
            note={counsel.isMarked && "Free: already marked"}
            action={{ label: isOne ? `Erase ${named[0]}` : "Erase them", run: () => onErase(wrong) }}
            close={{ label: "Close the hint", run: close }}
          >
            <p>{`The ${new Intl.ListFormat("en-GB").format(entries)} must go. Your other digits stay.`}</p>
          </Card>
        );
      }
    }
  }

  const doubted = { area: [], cells: named, named, clues: [], struck: [], placed: [] };
  return {
    pointers: counsel?.kind === "lesson" ? pointersOf(counsel.lesson) : doubted,
    card: card(),
    isTeaching: counsel?.kind === "lesson",
    hint,
    check: () => counsellor.ask("check", async () => ({ kind: "verdict", verdict: await judged() })),
  };
}
