import type { Game } from "./catalog";

/** The engines that this player can show, in the order of the home page. */
export const KINDS = ["skyline", "sudoku", "lights-out", "pig"] as const;

export type Kind = (typeof KINDS)[number];

const TAGLINES: Record<string, string> = {
  skyline: "Raise a city where every view counts.",
  sudoku: "The classic, with never a guess.",
  "sudoku-variants": "Cages, thermometers, arrows and more.",
  "lights-out": "Darken the board in the fewest presses.",
  pig: "Roll again, or bank what you have?",
};

export function kindOf(game: Game): Kind | undefined {
  return KINDS.find((kind) => kind === game.engine);
}

export function titleOf(game: Game): string {
  return game.id.replace(/(^|[-_])(.)/g, (_, gap: string, letter: string) => (gap ? " " : "") + letter.toUpperCase());
}

export function taglineOf(game: Game): string {
  return TAGLINES[game.id] ?? TAGLINES[game.engine ?? ""] ?? "";
}
