// The game in hand: its history, clock and hints.

import { batch, signal } from "@preact/signals";
import { advance, begin, type History, isHistory, travel } from "../shared/history";
import type { Kind } from "../storage/shelf";
import { isSittingRecord, mergeSittings, type SittingRecord, type Tally } from "./sitting-record";
import { saves } from "./store";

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
  /** Once this is set nothing changes, whatever another tab does. */
  readonly isWon = signal(false);
  round = 0;
  private revision = 0;
  private milliseconds = 0;
  private told: string[] = [];
  private readonly kind: Kind<SittingRecord<T>>;

  private constructor(private readonly setup: Setup<T>) {
    this.history = signal(begin(setup.start));
    this.kind = { isReadable: (value) => this.isReadable(value), merge: mergeSittings };
  }

  static async open<T>(setup: Setup<T>): Promise<Sitting<T>> {
    const sitting = new Sitting(setup);
    const stored = await saves.load(setup.key, sitting.kind);
    if (stored?.boardHash === setup.boardHash) sitting.adopt(stored);
    else if (stored) sitting.round = (stored.round ?? 0) + 1;
    // This claims the key, so that a tab which still shows another board cannot write over this one.
    sitting.save();
    return sitting;
  }

  /** Takes over what is played in another tab, until the returned function is called. */
  follow(): () => void {
    return saves.watch(this.setup.key, async () => {
      const stored = await saves.load(this.setup.key, this.kind).catch(() => undefined);
      if (stored?.boardHash === this.setup.boardHash && !this.isWon.peek()) this.adopt(stored);
    });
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

  /** Counts one hint, unless all the facts that it gives have been paid for. */
  chargeHint(facts: readonly string[]): void {
    const known = this.told.flatMap((hint) => hint.split(" "));
    if (this.isWon.peek() || facts.every((fact) => known.includes(fact))) return;
    this.told = [...this.told, facts.join(" ")];
    this.hints.value += 1;
    this.save();
  }

  elapse(milliseconds: number): void {
    if (this.isWon.peek()) return;
    this.milliseconds += milliseconds;
    const seconds = Math.floor(this.milliseconds / 1000);
    if (seconds === this.seconds.peek()) return;
    this.seconds.value = seconds;
    if (seconds % SAVE_EVERY_SECONDS === 0) this.save();
  }

  /** The time and the hints of this round, in whichever tab they were spent. */
  async tally(): Promise<Tally> {
    const ours = this.record();
    const stored = await saves.load(this.setup.key, this.kind);
    if (stored?.boardHash !== ours.boardHash) return { seconds: ours.seconds, hints: ours.hints };
    const other = (stored.round ?? 0) > this.round ? (stored.lastRound ?? ours) : mergeSittings(stored, ours);
    return { seconds: Math.max(ours.seconds, other.seconds), hints: Math.max(ours.hints, other.hints) };
  }

  /** Leaves the next round of this level a clean board. */
  finish(lastRound: Tally): Promise<boolean> {
    const clean = { round: this.round + 1, revision: this.revision + 1, seconds: 0, hints: 0, told: [], history: null };
    return saves.save(this.setup.key, this.kind, { ...this.record(), ...clean, lastRound });
  }

  /** Should the engine fail meanwhile, the record waits for the next save. */
  save(): void {
    saves.save(this.setup.key, this.kind, this.record()).catch(() => undefined);
  }

  private record(): SittingRecord<T> {
    const { round, revision, told } = this;
    const [seconds, hints, history] = [this.seconds.peek(), this.hints.peek(), this.history.peek()];
    return { format: 1, round, revision, boardHash: this.setup.boardHash, seconds, hints, told, history };
  }

  private set(history: History<T>): void {
    if (this.isWon.peek() || history === this.history.peek()) return;
    this.history.value = history;
    this.revision += 1;
    this.save();
  }

  /** Moves on another board are not ours to judge: they are dropped when this one is opened. */
  private async isReadable(value: unknown): Promise<boolean> {
    const { boardHash, isMoment, isPlayable } = this.setup;
    if (!isSittingRecord(value)) return false;
    if (value.boardHash !== boardHash || value.history === null) return true;
    return isHistory(value.history, isMoment) && ((await isPlayable?.(value.history.present)) ?? true);
  }

  private adopt(stored: SittingRecord<T>): void {
    const merged = mergeSittings(this.record(), stored);
    const history = merged.history ?? begin(this.setup.start);
    this.round = merged.round ?? 0;
    this.revision = merged.revision;
    this.told = merged.told ?? [];
    if (merged.seconds !== this.seconds.peek()) this.milliseconds = merged.seconds * 1000;
    batch(() => {
      // A card belongs to the very moment that it was asked about, so an equal history is not swapped in.
      if (JSON.stringify(history) !== JSON.stringify(this.history.peek())) this.history.value = history;
      this.hints.value = merged.hints;
      this.seconds.value = merged.seconds;
    });
  }
}
