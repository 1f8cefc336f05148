// Works out how each move is played: by an arrow, by taps or by a button. No game is known here. Each pattern of name
// gets the reading that has best agreed with what such moves change, over all the positions of the level so far.

/** @import { Way } from "./names.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Cell, Pointing, Sample, Step } from "./readings.js" */
/** @import { Scene, View } from "./server.js" */
import { ALPHABETS, isOnlyAWay, STEPS, takeApart, wayOfLetter } from "./names.js";
import { pictureReader } from "./picture.js";
import { READINGS as BY_NAME, changesBetween, columnOf, isEmpty, rowOf, textAt } from "./readings.js";
import { namesPieces, slidingPiece } from "./slides.js";

/**
 * @typedef {object} Gesture
 * @property {string} move
 * @property {Pointing["kind"] | "way" | "button"} kind
 * @property {Cell[][]} stops
 * @property {Step} [step]
 * @property {Way} [way]
 * @property {string} [label]
 */
/**
 * A scene, made ready to draw and to play. `changing` is the cells that some move changes, and `moving` their texts.
 * @typedef {Scene & {picture: Picture, gestures: Gesture[], changing: Set<Cell>, moving: Set<string>}} Position
 */

/** A piece that the name does not point at comes last, so that `row 2 left` stays a row. */
const READINGS = [...BY_NAME, slidingPiece];
const LEAST_FIT = 0.6;
const MOST_SAMPLES_OF_A_SHAPE = 60;

export class Interpreter {
  /** For each shape of name: how many moves were tried, and each reading's total fit. @type {Map<string, {count: number, fits: number[]}>} */
  #evidence = new Map();
  /** The different names that each shape has had. @type {Map<string, Set<string>>} */
  #names = new Map();
  #alphabetFits = ALPHABETS.map(() => 0);
  /** Whether the word in `bus up` has been seen to be a piece, and not a verb. */
  #namesPieces = false;
  /** @type {(view: View) => Picture} */
  #read;

  /** @param {Scene} start */
  constructor(start) {
    this.#read = pictureReader(start);
  }

  /** @param {Scene} scene @returns {Position} */
  interpret(scene) {
    const picture = this.#read(scene.view);
    const before = picture.rows;
    const samples = scene.choices.map((choice) => {
      const after = choice.after && this.#read(choice.after).rows;
      return {
        name: takeApart(choice.name),
        before,
        after,
        changed: after ? changesBetween(before, after) : new Set(),
      };
    });
    this.#learn(samples);
    const gestures = samples.map((sample) => this.#gestureOf(sample));
    const changing = new Set(samples.flatMap(({ changed }) => [...changed]));
    const moving = new Set([...changing].map((cell) => textAt(before, cell)));
    return { ...scene, picture, gestures: [...gestures, ...swapsReversed(gestures, before)], changing, moving };
  }

  /** @param {Sample[]} samples */
  #learn(samples) {
    this.#namesPieces ||= namesPieces(samples);
    // A spread of the moves tells as much as all of them.
    const spacing = Math.ceil(samples.length / MOST_SAMPLES_OF_A_SHAPE);
    for (const [at, sample] of samples.entries()) {
      const { shape, text } = sample.name;
      this.#names.set(shape, (this.#names.get(shape) ?? new Set()).add(text));
      const known = this.#evidence.get(sample.name.shape);
      if (known && at % spacing !== 0) continue;
      const fits = READINGS.map((reading, index) => (known?.fits[index] ?? 0) + (reading(sample)?.fit ?? 0));
      this.#evidence.set(sample.name.shape, { count: (known?.count ?? 0) + 1, fits });
      this.#alphabetFits = ALPHABETS.map(
        (alphabet, index) => (this.#alphabetFits[index] ?? 0) + alphabetFit(sample, alphabet),
      );
    }
  }

  /** @param {Sample} sample @returns {Gesture} */
  #gestureOf(sample) {
    const { name } = sample;
    const move = name.text;
    if (isOnlyAWay(name)) {
      const piece = this.#namesPieces ? slidingPiece(sample) : null;
      return piece ? { move, ...piece } : { move, kind: "way", stops: [], way: name.way };
    }
    const { count = 0, fits = [] } = this.#evidence.get(name.shape) ?? {};
    const best = Math.max(...fits);
    const pointing = best >= LEAST_FIT * count ? READINGS[fits.indexOf(best)]?.(sample) : null;
    const alphabetBest = Math.max(...this.#alphabetFits);
    const way =
      alphabetBest > 0 ? wayOfLetter(move, ALPHABETS[this.#alphabetFits.indexOf(alphabetBest)] ?? "") : undefined;
    // `d` may be down, the colour d or the fourth column.
    const pointsSurely = pointing && (pointing.kind === "symbol" ? best === count : best === count && count > 2);
    if (way && !pointsSurely) return { move, kind: "way", stops: [], way };
    // The number in a lone `wait 1` may be that of a changed row by chance.
    const isLone = name.numbers.length === 1 && this.#names.get(name.shape)?.size === 1;
    const isByChance = isLone && pointing?.kind !== "piece" && pointing?.kind !== "symbol" && !/^[a-z]\d+$/i.test(move);
    return pointing && !isByChance ? { move, ...pointing } : { move, kind: "button", stops: [] };
  }
}

/** Whether a one-letter move bears the alphabet out. `w` is west or up, as its changes lie. @type {(sample: Sample, alphabet: string) => number} */
function alphabetFit({ name, changed }, alphabet) {
  if (!/^[a-z^<>]$/i.test(name.text)) return 0;
  const way = wayOfLetter(name.text, alphabet);
  if (!way) return -0.5;
  const [rows, columns] = [rowOf, columnOf].map((laneOf) => new Set([...changed].map(laneOf)).size);
  if ((rows === 1) === (columns === 1)) return 1;
  return (rows === 1) === (STEPS[way][0] === 0) ? 2 : -1;
}

/** A game names a swap from one of its cells, and a player may start from either. @type {(gestures: Gesture[], rows: string[][]) => Gesture[]} */
function swapsReversed(gestures, rows) {
  const taken = new Set(gestures.map(({ stops }) => stops.join(" ")));
  /** @type {Gesture[]} */
  const reversed = [];
  for (const { move, kind, stops, step, way } of gestures) {
    if (kind !== "cell" || !step || stops.flat().some((cell) => isEmpty(textAt(rows, cell)))) continue;
    const back = [...stops].reverse();
    if (Math.abs(step[0]) + Math.abs(step[1]) !== 1 || taken.has(back.join(" "))) continue;
    const opposite = way && /** @type {const} */ ({ up: "down", down: "up", left: "right", right: "left" })[way];
    reversed.push({ move, kind, stops: back, step: [-step[0], -step[1]], way: opposite });
  }
  return reversed;
}
