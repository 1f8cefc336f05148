// The engine speaks to programmers, and the browser to nobody. This puts both in a setter's words.

import { causeOf } from "../../shared/checks";

const FORMAT_NAMES: Record<string, string> = {
  json: "a Levelwright puzzle",
  text: "a plain grid",
  tatham: "a Towers game ID",
  fpuzzles: "an f-puzzles link",
  scl: "a SudokuPad link",
  "scl-json": "SudokuPad JSON",
  share: "a Levelwright share link",
  penpa: "a Penpa+ link",
  solo: "a Solo game ID",
  puzzlink: "a puzz.link link",
  opensudoku: "an OpenSudoku file",
};

export const formatInWords = (id: string): string => FORMAT_NAMES[id] ?? "a puzzle";

/** The generator's options, as the form labels them. */
const OPTIONS: Record<string, string> = {
  size: "the size",
  families: "the recipe",
  profile: "the list of techniques",
  min_givens: "Fewest givens",
  minimal: "Prove every given needed",
  max_tries: "Tries",
};

/** Causes that say nothing that a person could use, and what is said in their place. */
const REPLACED: [RegExp, string][] = [
  [
    /failed to fetch|load failed|networkerror|dynamically imported|WebAssembly|magic word|MIME type/i,
    "part of the workbench could not be downloaded; check the connection and try again",
  ],
  [
    /^unreachable|RuntimeError|out of bounds|out of memory|call stack|is not a function|of (undefined|null)\b/i,
    "that went wrong inside the workbench, and changed nothing; save your work and reload the page",
  ],
];

const REST = String.raw`.*?(?= at line \d|; |$)`;
const REWORDED: [RegExp, string][] = [
  [new RegExp(`unknown field \`(.*?)\`${REST}`), 'it has an entry called "$1", which a puzzle does not have there'],
  [new RegExp(`unknown variant \`(.*?)\`${REST}`), '"$1" is not a name that is known there'],
  [/missing field `(.*?)`/, 'its "$1" is missing'],
  [/duplicate field `(.*?)`/, 'its "$1" is there twice'],
  [new RegExp(`invalid value: integer \`(.*?)\`${REST}`), "the number $1 is out of range"],
  [new RegExp(`(invalid (type|value|length)|data did not match any variant)${REST}`), "a value is of the wrong kind"],
  [/EOF while parsing an? \w+/, "the text stops before the puzzle ends"],
  [
    /expected (`.` or `.`|`.`|value|ident)|key must be a string|trailing (comma|characters)|invalid (escape|number)|control character \(.*?\) found while parsing a string/,
    "something is mistyped",
  ],
  [/puzzle JSON: /, ""],
  // The rest of these would give away digits of the answer.
  [/(since the stored solution breaks it): .*/, "$1"],
  [/(the stored solution was left out): (?!it has empty).*/, "$1, as it breaks a rule"],
  [/"triggereffect" is not modelled/, "its special fog is not supported"],
  [/raw SVG path \("d"\)/, "free-form curve"],
  [/^underlays:/, "shapes under the grid:"],
  [/^overlays:/, "shapes and text over the grid:"],
  [/; if they are skyscraper clues, say so on the command line.*/, ""],
  [/json or share/, "Levelwright JSON or a share link"],
  [/\bthe (json|text|tatham|fpuzzles|scl|scl-json|share) format/, "this format"],
];

const kindInWords = (id: string): string => ({ killer: "cage", xv: "X or V" })[id] ?? id.replaceAll("-", " ");

export function inPlainWords(cause: string): string {
  const replaced = REPLACED.find(([pattern]) => pattern.test(cause));
  if (replaced) return replaced[1];
  let words = cause;
  for (const [pattern, plain] of REWORDED) words = words.replace(pattern, plain);
  words = words.replace(/\brule \d+ \(([a-z-]+)\): /, (_, id: string) => `for the ${kindInWords(id)}, `);
  return words.replace(/`([^`]*)`/g, (_, name: string) => OPTIONS[name] ?? `"${name}"`);
}

export const plainCause = (error: unknown): string => inPlainWords(causeOf(error));
