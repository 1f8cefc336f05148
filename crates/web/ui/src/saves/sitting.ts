// The game in hand: its history, clock and hints.

import { batch, signal } from "@preact/signals";
import { isCount, isRecord } from "../shared/checks";
import { advance, begin, type History, isHistory, travel } from "../shared/history";
import { changed, keysUnder, load, type Reader, update } from "./store";

interface Stored<T> {
  format: 1;
  /** Rises with every move, so that an idle tab never writes over a busy one. */
  revision: number;
  boardHash: string;
  seconds: number;
  hints: number;
  /** Null once the game is won. */
  history: History<T> | null;
}

function isStored(value: unknown): value is Stored<unknown> {
  if (!isRecord(value) || value.format !== 1 || typeof value.boardHash !== "string") return false;
  const anything = (_: unknown): _ is unknown => true;
  const counts = [value.revision, value.seconds, value.hints];
  return counts.every(isCount) && (value.history === null || isHistory(value.history, anything));
}

export function sittingKey(game: string, level: string, date?: string): string {
  return `sitting/${game}/${level}${date ? `/${date}` : ""}`;
}

/** The levels and dates of a game that have moves and no win yet. */
export async function unfinished(game: string): Promise<{ level: string; date: string | undefined }[]> {
  const found = [];
  for (const key of await keysUnder(sittingKey(game, ""))) {
    const [, , level = "", date] = key.split("/");
    if ((await load<Stored<unknown>>(key, isStored))?.history?.past.length) found.push({ level, date });
  }
  return found;
}

export interface Setup<T> {
  key: string;
  boardHash: string;
  start: T;
  isMoment(value: unknown): value is T;
  /** Whether the engine accepts a moment that has the right shape. */
  isPlayable?(moment: T): Promise<boolean>;
}

const SAVE_EVERY_SECONDS = 3;

export class Sitting<T> {
  readonly history;
  readonly seconds = signal(0);
  readonly hints = signal(0);
  private milliseconds = 0;
  private revision = 0;
  private finished = false;

  private constructor(private readonly setup: Setup<T>) {
    this.history = signal(begin(setup.start));
  }

  static async open<T>(setup: Setup<T>): Promise<Sitting<T>> {
    const sitting = new Sitting(setup);
    await sitting.catchUp();
    return sitting;
  }

  /** Takes over moves made in another tab, until the returned function is called. */
  follow(): () => void {
    return changed.subscribe(({ key }) => key === this.setup.key && void this.catchUp());
  }

  play(next: T): void {
    this.set(advance(this.history.peek(), next));
  }

  travel(back: number): void {
    this.set(travel(this.history.peek(), back));
  }

  /** Back to the start, as one step that can be undone. The clock and the hints stay. */
  reset(): void {
    this.play(this.setup.start);
  }

  countHint(): void {
    this.hints.value += 1;
    this.revision += 1;
    void this.save();
  }

  elapse(milliseconds: number): void {
    if (this.finished) return;
    this.milliseconds += milliseconds;
    const seconds = Math.floor(this.milliseconds / 1000);
    if (seconds === this.seconds.peek()) return;
    this.seconds.value = seconds;
    if (seconds % SAVE_EVERY_SECONDS === 0) void this.save();
  }

  /** Leaves the next sitting of this level a clean board. */
  finish(): Promise<void> {
    this.finished = true;
    this.revision += 1;
    return this.save();
  }

  save(): Promise<void> {
    const { key, boardHash } = this.setup;
    const history = this.finished ? null : this.history.peek();
    const [seconds, hints] = history ? [this.seconds.peek(), this.hints.peek()] : [0, 0];
    const ours: Stored<T> = { format: 1, revision: this.revision, boardHash, seconds, hints, history };
    return update<Stored<T>>(key, this.isReadable, (old) => {
      const isBehind = old && (old.revision - ours.revision || old.seconds - seconds) > 0;
      return isBehind ? undefined : ours;
    });
  }

  private set(history: History<T>): void {
    if (this.finished || history === this.history.peek()) return;
    this.history.value = history;
    this.revision += 1;
    void this.save();
  }

  /** Moves on another board are not ours to judge: they are dropped when this one is played. */
  private readonly isReadable: Reader = async (value) => {
    const { boardHash, isMoment, isPlayable } = this.setup;
    if (!isStored(value)) return false;
    if (value.boardHash !== boardHash || value.history === null) return true;
    return isHistory(value.history, isMoment) && ((await isPlayable?.(value.history.present)) ?? true);
  };

  private async catchUp(): Promise<void> {
    const stored = await load<Stored<T>>(this.setup.key, this.isReadable);
    if (!stored || this.finished || stored.revision < this.revision) return;
    const isOurBoard = stored.boardHash === this.setup.boardHash;
    const isNewer = stored.revision > this.revision;
    this.revision = stored.revision + (isOurBoard ? 0 : 1);
    if (!isOurBoard) return;
    batch(() => {
      if (isNewer) {
        this.history.value = stored.history ?? begin(this.setup.start);
        this.hints.value = stored.hints;
      }
      if (isNewer || stored.seconds > this.seconds.peek()) {
        this.milliseconds = stored.seconds * 1000;
        this.seconds.value = stored.seconds;
      }
    });
  }
}
