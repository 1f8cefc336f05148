// Shows what a clue sees, on one street that the engine judges like any other.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../engine/client";
import { Dialog } from "../shared/dialog";
import { useLoaded } from "../shared/loaded";
import { sound } from "../shared/sound";
import { classes, counted, range } from "../shared/words";
import { Disc } from "./clues";
import { wallColour } from "./palette";

const SIZE = 4;

interface Page {
  title: string;
  text: string;
  street: number[];
  clue?: { side: "left" | "right"; count: number };
  isTask?: boolean;
}

const PAGES: Page[] = [
  {
    title: "Build a city",
    text: "Each number is the height of a tower. Every row and every column holds each height exactly once.",
    street: [2, 1, 4, 3],
  },
  {
    title: "A clue counts what it sees",
    text: "From the left you see the 2 and the 4. Taller towers hide the shorter ones behind them, so this clue is 2.",
    street: [2, 1, 4, 3],
    clue: { side: "left", count: 2 },
  },
  {
    title: "The tallest hides the rest",
    text: "Clues look in from any side. A 1 sees a single tower, so the tallest must stand right next to it.",
    street: [2, 1, 3, 4],
    clue: { side: "right", count: 1 },
  },
  {
    title: "Your turn",
    text: "This clue must see three towers. Choose two towers to swap them.",
    street: [4, 2, 3, 1],
    clue: { side: "left", count: 3 },
    isTask: true,
  },
];

function Street({ page: { street, clue, isTask } }: { page: Page }): ComponentChildren {
  const [heights, setHeights] = useState(street);
  const [held, setHeld] = useState<number>();
  const { value: sight } = useLoaded(async () => {
    if (!clue) return undefined;
    const board = { size: SIZE, regions: "none", rules: [{ type: "skyscraper", line: 1, ...clue }] };
    const digits = range(SIZE * SIZE).map((cell) => heights[cell] ?? 0);
    return (await engine((api) => api.look(board, digits))).sights[0];
  }, [heights]);

  function choose(place: number): void {
    sound.place(heights[place] ?? 1);
    if (held !== undefined) setHeights(heights.with(held, heights[place] ?? 0).with(place, heights[held] ?? 0));
    setHeld(held === undefined ? place : undefined);
  }

  const Plot = isTask ? "button" : "div";
  return (
    <>
      <div class={classes("street", clue?.side)}>
        {clue && <Disc count={clue.count} state={(isTask && sight?.state) || "open"} />}
        {heights.map((height, place) => {
          const view = sight && (sight.seen.includes(place) ? "seen" : "hidden");
          const control = isTask
            ? { type: "button" as const, "aria-pressed": held === place, onClick: () => choose(place) }
            : {};
          return (
            <Plot key={place} class={classes("lot", view)} {...control}>
              <small>{view}</small>{" "}
              <b style={{ "--storeys": height, backgroundColor: wallColour(height, SIZE) }}>{height}</b>
            </Plot>
          );
        })}
      </div>
      {isTask && (
        <p role="status" class={classes("coach", sight?.state === "met" && "good")}>
          {sight?.state === "met"
            ? "That's it! In a puzzle, choose any clue to see its view."
            : `It sees ${counted(sight?.seen.length ?? 0, "tower")} now.`}
        </p>
      )}
    </>
  );
}

export function Tutorial({ onClose }: { onClose(): void }): ComponentChildren {
  const [at, setAt] = useState(0);
  const page = PAGES[at];
  if (!page) return null;
  const isLast = at === PAGES.length - 1;
  return (
    <Dialog title={page.title} onClose={onClose}>
      <p class="lead" aria-live="polite">
        {page.text}
      </p>
      <Street key={at} page={page} />
      <div class="actions">
        <p class="soft">{`${at + 1} of ${PAGES.length}`}</p>
        <button type="button" class="button" onClick={at > 0 ? () => setAt(at - 1) : onClose}>
          {at > 0 ? "Back" : "Skip"}
        </button>
        <button type="button" class="button primary" autofocus onClick={isLast ? onClose : () => setAt(at + 1)}>
          {isLast ? "Play" : "Next"}
        </button>
      </div>
    </Dialog>
  );
}
