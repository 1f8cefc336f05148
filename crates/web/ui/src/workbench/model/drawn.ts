// Imported drawings that look like clues. Nothing enforces them until they are made rules.

import { computed } from "@preact/signals";
import { counted } from "../../shared/words";
import { quick } from "../engine/quick";
import type { Lookalike, Puzzle } from "../engine/types";
import { puzzle } from "./state";

export const lookalikes = computed(() => (puzzle.value.drawings ? quick.lookalikes(puzzle.value) : []));

/** How many there are is not told under fog. */
export function lookalikeInWords({ name, count }: Lookalike, { fog }: Puzzle): string {
  const noun = name === "X or V" ? "X or V mark" : name;
  return fog ? `${noun}s` : counted(count, noun);
}

/** The rules draw themselves, so their drawings go, but for those that another look shares. */
export function withRules(document: Puzzle, chosen: readonly Lookalike[], all: readonly Lookalike[]): Puzzle {
  if (chosen.length === 0) return document;
  const stays = (at: number): boolean =>
    !chosen.some((it) => it.drawings.includes(at)) ||
    all.some((it) => !chosen.includes(it) && it.drawings.includes(at));
  const rules = [...(document.rules ?? []), ...chosen.flatMap((it) => it.clues)];
  return { ...document, rules, drawings: document.drawings?.filter((_, at) => stays(at)) };
}

/** What is drawn and not enforced, in words. It is empty if nothing is. */
export const unenforced = computed(() => {
  const { drawings = [], fog } = puzzle.value;
  const known = new Set(lookalikes.value.flatMap((it) => it.drawings));
  const names = lookalikes.value.map((it) => lookalikeInWords(it, puzzle.value));
  const noun = names.length > 0 ? "other drawing" : "drawing";
  if (drawings.length > known.size) names.push(fog ? `${noun}s` : counted(drawings.length - known.size, noun));
  return new Intl.ListFormat("en-GB").format(fog ? new Set(names) : names);
});
