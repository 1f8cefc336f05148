import { settings } from "../saves/settings";

/** Semitones above middle C, on a pentatonic scale so that any run of digits is a tune. */
const SCALE = [0, 2, 4, 7, 9];

let context: AudioContext | undefined;

function chime(semitones: number, after = 0, length = 0.5, volume = 0.11): void {
  if (settings.peek().muted || typeof AudioContext === "undefined") return;
  context ??= new AudioContext();
  if (context.state === "suspended") void context.resume();
  const start = context.currentTime + after;
  for (const [overtone, share] of [
    [1, 1],
    [3, 0.12],
  ] as const) {
    const wave = new OscillatorNode(context, { frequency: 261.63 * overtone * 2 ** (semitones / 12) });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(volume * share, start + 0.008);
    level.gain.exponentialRampToValueAtTime(0.0001, start + length / overtone);
    wave.connect(level).connect(context.destination);
    wave.start(start);
    wave.stop(start + length);
  }
}

function degree(step: number): number {
  return 12 * Math.floor(step / SCALE.length) + (SCALE[step % SCALE.length] ?? 0);
}

export const sound = {
  /** Taller is higher. */
  place: (digit: number): void => chime(degree(digit - 1)),
  tick: (): void => chime(19, 0, 0.09, 0.05),
  erase: (): void => chime(-5, 0, 0.16, 0.08),
  met(): void {
    chime(24, 0.1, 0.4, 0.04);
    chime(31, 0.18, 0.6, 0.03);
  },
  trouble(): void {
    chime(-8, 0.08, 0.22);
    chime(-11, 0.2, 0.35);
  },
  win(): void {
    for (let step = 0; step < 8; step++) chime(degree(step + 2), 0.25 + step * 0.11, 0.9, 0.07);
    for (const note of [-12, 0, 7, 16, 24]) chime(note, 1.25, 2.4, 0.05);
  },
};
