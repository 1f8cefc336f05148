// Screens are addressed by the hash, so the site needs no server rules and works under any path.

import { signal } from "@preact/signals";
import type { Game } from "./content/catalog";

function current(): string[] {
  try {
    return location.hash.slice(1).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export const route = signal(current());
addEventListener("hashchange", () => {
  route.value = current();
});

type Place = [] | ["pack" | "level" | "daily", string] | ["calendar" | "endless"];

export function link(game: Game, ...place: Place): string {
  return `#/${["play", game.id, ...place].map(encodeURIComponent).join("/")}`;
}
