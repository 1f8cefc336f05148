// Takes a move's name apart, with no look at the board.

/** @typedef {"up" | "down" | "left" | "right"} Way */
/**
 * @typedef {object} Name
 * @property {string} text
 * @property {string[]} words Runs of letters, runs of figures and single signs, less the word for a direction.
 * @property {Way | undefined} way The direction that a whole word of it names.
 * @property {number[]} numbers
 * @property {string} shape Equal for names of one pattern, such as `3>5` and `10>1`.
 */

/** @type {Record<Way, [number, number]>} */
export const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
export const WAYS = /** @type {Way[]} */ (Object.keys(STEPS));

/** The letters that games use for up, down, left and right. */
export const ALPHABETS = ["udlr", "nswe", "wsad", "^v<>", "kjhl"];
const WAY_WORDS = [WAYS, ["north", "south", "west", "east"], [..."↑↓←→"], [..."⬆⬇⬅➡"]];

export const COLOUR_NAMES = new Map([
  ["red", "#ff6b6b"],
  ["blue", "#5aa9ff"],
  ["yellow", "#ffd84d"],
  ["green", "#4fd68a"],
  ["purple", "#b78cff"],
  ["orange", "#ff9f45"],
  ["cyan", "#4fe0e6"],
  ["pink", "#ffa3d1"],
  ["lime", "#c2ea5a"],
  ["brown", "#bf8f68"],
  ["white", "#f1f0f7"],
  ["teal", "#35b0a0"],
  ["magenta", "#ee6be0"],
  ["grey", "#a3a9bd"],
  ["gray", "#a3a9bd"],
  ["violet", "#9a9cff"],
  ["black", "#2c2c34"],
]);

/** @param {string} word */
function wayOfWord(word) {
  for (const words of WAY_WORDS) {
    const way = WAYS[words.indexOf(word.toLowerCase())];
    if (way) return way;
  }
  return undefined;
}

/** @type {(letter: string, alphabet: string) => Way | undefined} */
export const wayOfLetter = (letter, alphabet) =>
  letter.length === 1 ? WAYS[alphabet.indexOf(letter.toLowerCase())] : undefined;

/** @param {string} text @returns {Name} */
export function takeApart(text) {
  // Between two numbers, an arrow means "to".
  const plain = text.replace(/(\d ?)→( ?\d)/, "$1>$2").replaceAll("\ufe0f", "");
  const all = plain.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|\S/gu) ?? [];
  const ways = all.flatMap((word) => wayOfWord(word) ?? []);
  const way = ways.length === 1 ? ways[0] : undefined;
  const words = all.filter((word) => !way || !wayOfWord(word));
  const numbers = words.filter((word) => /^\d/.test(word)).map(Number);
  const isAxis = (/** @type {string} */ word) => /^[rc]$/i.test(word) && /^[rc]\d/i.test(text);
  const pattern = words.map((word) =>
    /^\d/.test(word) ? "0" : /^[A-Za-z]$|^[A-Z]{2}$/.test(word) && !isAxis(word) ? "a" : word,
  );
  // `3 left` may be a row where `3 up` is a column.
  const axis = way && numbers.length === 1 ? Math.abs(STEPS[way][0]) : "";
  return { text, words, way, numbers, shape: `${pattern.join(" ")} ${axis}` };
}

/** `turn left` goes nowhere. @param {Name} name */
export const isATurn = ({ words }) => words.some((word) => /^(?:turn|rotate)$/i.test(word));

/** Whether the name is a direction alone, or with a verb as in `move-up`. @param {Name} name */
export function isOnlyAWay(name) {
  const { way, words, numbers } = name;
  const isVerb = (/** @type {string} */ word) =>
    /^(?:[a-z]{2,}|[-_:()=.])$/i.test(word) && !COLOUR_NAMES.has(word.toLowerCase());
  return way !== undefined && numbers.length === 0 && words.every(isVerb) && !isATurn(name);
}
