// Chooses how each character of a view is drawn: as the plan says, or else as such characters mostly are.

/** @import { Position } from "./gestures.js" */
/** @import { Tile } from "./server.js" */
import { element } from "./dom.js";
import { COLOUR_NAMES, takeApart } from "./names.js";
import { isEmpty, textAt } from "./readings.js";

/** How a board's pieces behave, which decides their shape. @typedef {"plain" | "gems" | "blocks" | "patches" | "entries"} Manner */
/**
 * @typedef {object} Look
 * @property {string} shape A class in board.css.
 * @property {string} name For a screen reader.
 * @property {string} [colour]
 * @property {string} [glyph]
 * @property {string} [picture]
 * @property {boolean} [isOnGoal]
 */

const PALETTE = [...new Set(COLOUR_NAMES.values())].slice(0, -1);
const GEM_SHAPES = 7;

/** @type {Map<string, Look>} */
const SOKOBAN = new Map([
  ["$", { shape: "crate", name: "box" }],
  ["*", { shape: "crate", name: "box on a goal", isOnGoal: true }],
  ["@", { shape: "player", name: "player" }],
  ["+", { shape: "player", name: "player on a goal", isOnGoal: true }],
  [".", { shape: "floor", name: "goal", isOnGoal: true }],
]);

/** @type {(start: Position) => Manner} */
function mannerOf({ gestures, picture: { rows } }) {
  if (gestures.some(({ kind }) => kind === "piece")) return "blocks";
  if (gestures.some(({ kind, stops }) => kind === "symbol" && (stops[0]?.length ?? 0) > 1)) return "patches";
  if (gestures.some(({ kind, label }) => kind === "cell" && /^\d+$/.test(label ?? ""))) return "entries";
  const swaps = gestures.filter(({ kind, stops }) => kind === "cell" && stops.length === 2);
  const areFull = swaps.every(({ stops }) => stops.flat().every((cell) => !isEmpty(textAt(rows, cell))));
  const symbols = new Set(rows.flat());
  return swaps.length > 0 && areFull && symbols.size <= GEM_SHAPES + 2 && symbols.size * 2 < rows.flat().length
    ? "gems"
    : "plain";
}

/** The colours that moves such as `red right` call their pieces, by the pieces' characters. @param {Position} start */
function namedColoursOf({ gestures, picture: { rows } }) {
  /** @type {Map<string, string>} */
  const colours = new Map();
  for (const { kind, move, stops } of gestures) {
    const cell = stops[0]?.[0];
    if (kind !== "piece" || cell === undefined) continue;
    for (const word of takeApart(move).words) {
      const colour = COLOUR_NAMES.get(word.toLowerCase());
      if (colour) colours.set(textAt(rows, cell).toLowerCase(), colour);
    }
  }
  return colours;
}

/** A character's place in the palette, which is the same in every level. @param {string} text */
function rankOf(text) {
  if (/^[a-z]$/i.test(text)) return text.toLowerCase().charCodeAt(0) - 97;
  if (/^\d+$/.test(text)) return Number(text) > 16 ? Math.round(Math.log2(Number(text))) + 4 : (Number(text) + 15) % 16;
  return [...text].reduce((sum, character) => sum + (character.codePointAt(0) ?? 0), 0);
}

export class Looks {
  #start;
  #tiles;
  #symbols;
  #isSokoban;
  /** Colours by their initials, if the board is written in those, and by the pieces that moves name. */
  #colours = new Map();

  /** @param {Position} start @param {Record<string, Tile>} tiles */
  constructor(start, tiles) {
    this.#start = start;
    this.#tiles = new Map(Object.entries(tiles));
    this.#symbols = new Set(start.picture.rows.flat());
    this.manner = mannerOf(start);
    const has = (/** @type {string} */ text) => this.#symbols.has(text);
    this.#isSokoban = has("$") && (has("@") || has("+")) && (has(" ") || has("-") || has("_") || has("#"));
    const letters = [...this.#symbols]
      .filter((text) => /^[a-z]$/i.test(text))
      .join("")
      .toLowerCase();
    const named = namedColoursOf(start);
    if (/^[rgbyopcmw]+$/.test(letters) && /[rgy]/.test(letters) && (this.manner !== "blocks" || named.size > 0)) {
      for (const [name, colour] of [...COLOUR_NAMES].reverse()) this.#colours.set(name.charAt(0), colour);
    }
    for (const [text, colour] of named) this.#colours.set(text, colour);
  }

  /** @param {string} text @returns {Look} */
  of(text) {
    const usual = this.#usual(text);
    const tile = this.#tiles.get(text);
    if (!tile) return usual;
    const [name, colour] = [
      tile.name ?? usual.name,
      tile.colour && CSS.supports("color", tile.colour) ? tile.colour : undefined,
    ];
    if (tile.picture) return { shape: "picture", name, colour, picture: tile.picture };
    if (tile.emoji) return { shape: "emoji", name, colour, glyph: tile.emoji };
    return { ...usual, name, colour: colour ?? usual.colour };
  }

  /** @param {string} text @returns {Look} */
  #usual(text) {
    const known = this.#isSokoban ? SOKOBAN.get(text) : undefined;
    if (known) return known;
    const isScenery = this.#symbols.has(text) && !this.#start.moving.has(text);
    const isNought = text === "0" && this.manner !== "gems" && this.manner !== "patches";
    if (isEmpty(text) || isNought) return { shape: "floor", name: "empty" };
    if (text === "#" && !isScenery) return { shape: "lamp", name: "on" };
    const isCross = /^x$/i.test(text) && isScenery && !this.#symbols.has(text === "x" ? "w" : "W");
    if (/^[#█]$/.test(text) || isCross) return { shape: "wall", name: "wall" };
    if (text === "@") return { shape: "player", name: "player" };
    if (text === "*")
      return this.manner === "patches"
        ? { shape: "tile", name: "filled", colour: "#3d4373" }
        : { shape: "star", name: "star" };
    if (/\p{Emoji_Presentation}|\ufe0f/u.test(text)) return { shape: "emoji", name: text, glyph: text };
    if (this.manner === "entries") return { shape: "figure", name: text, glyph: text };
    const rank = rankOf(text);
    const named = COLOUR_NAMES.get(text.toLowerCase());
    const colour = named ?? this.#colours.get(text.toLowerCase()) ?? PALETTE[rank % PALETTE.length];
    if (this.manner === "gems") return { shape: `gem cut-${rank % GEM_SHAPES}`, name: text, colour };
    // A small letter beside its capital is mostly where that piece must go.
    const isTarget = /^[a-z]$/.test(text) && this.#symbols.has(text.toUpperCase());
    return { shape: isTarget ? "ring" : "tile", name: text, colour, glyph: named ? text.charAt(0) : text };
  }
}

/** @param {Look} look */
export function sprite({ shape, colour, glyph, picture }) {
  const drawn = element("span", { class: `sprite ${shape}`, "data-glyph": glyph, "aria-hidden": "true" });
  if (colour) drawn.style.setProperty("--colour", colour);
  if (glyph && shape !== "emoji") drawn.style.setProperty("--length", String(Math.max(glyph.length, 1.6)));
  if (picture) drawn.append(element("img", { src: picture, alt: "", draggable: "false" }));
  return drawn;
}
