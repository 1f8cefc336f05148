// Ratings and proofs in words, for every workspace that shows one.

import { counted, sentence } from "../../shared/words";
import { registry } from "../engine/quick";
import type { Minimality, Rating } from "../engine/types";

const REASONS: Record<string, string> = {
  "check-nodes": "a check ran out of guesses",
  "check-skipped": "a check ran out of time",
  "total-nodes": "the analysis ran out of guesses",
  "total-checks": "the analysis ran out of checks",
  cancelled: "the analysis ran out of time",
};

export const why = (reasons: (string | undefined)[] = []): string =>
  reasons.map((it = "") => REASONS[it] ?? it).join("; ");

export function minimalityInWords({ status, redundant = 0, reasons }: Minimality): string {
  if (status === "unknown") return `Minimality is unknown: ${why(reasons)}.`;
  return status === "proved" ? "Proved minimal." : `Not minimal: ${redundant} can go, each on its own.`;
}

export const techniqueName = (id: string | null): string =>
  registry.techniques.find((it) => it.id === id)?.name ?? "none";

export function ratingInWords({ grade, rating, hardest, givens, clues }: Rating): string {
  return sentence(
    `${grade}, rated ${rating} of 100. ${counted(givens, "given")}, ${counted(clues, "clue")}. Hardest technique: ${techniqueName(hardest)}`,
  );
}

export const usageInWords = ({ techniques }: Rating): string =>
  techniques.map((it) => `${techniqueName(it.technique)} ×${it.count}`).join(", ");
