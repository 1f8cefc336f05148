import type { ComponentChildren } from "preact";
import type { Game, Level } from "../content/catalog";
import type { Name } from "../content/names";
import type { StarRule } from "../engine/types";

/** A board to play, and where it belongs. */
export interface Stage extends Pick<Level, "id" | "board" | "title" | "author"> {
  game: Game;
  /** None in the endless run. */
  stars?: StarRule;
  date?: string;
  heading: string;
  subtitle: Name | string;
  back: string;
  /** The way on after a win, asked once it is recorded. */
  onward(): Promise<Onward>;
  /** Set in the endless run, which is never won. */
  run?: { best: number; onScore(score: number): void; onNew(score: number): void };
}

export interface Onward {
  label: string;
  href: string;
  news?: ComponentChildren;
}
