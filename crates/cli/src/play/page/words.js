// Figures and names, as the page says them.

/** @import { Advice, Card, Rule } from "./server.js" */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const clockTime = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** `movesLeft` and `water-sort` as "Moves left" and "Water sort". @param {string} name */
export function spelledOut(name) {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** @param {Card} card */
export function levelName({ place }) {
  if (place.startsWith("sift-")) return `Candidate ${place.slice("sift-".length)}`;
  return place.includes("-") ? `Daily ${place}` : `Level ${place}`;
}

/** What three stars take. @param {Rule} rule */
export function goal(rule) {
  switch (rule.kind) {
    case "par":
      return counted(rule.par, "move");
    case "moves":
      return counted(rule.three, "move");
    case "score":
      return counted(rule.thresholds[2], "point");
    case "time":
      return clockTime(rule.seconds);
  }
}

/** Why there is no hint. @param {Exclude<Advice, {verdict: "winnable"}>} advice */
export function noHint({ verdict, undo }) {
  const cause = verdict === "lost" ? "This can no longer be won." : "The search found no win from here in time.";
  return undo ? `${cause} Undo ${counted(undo, "move")} to be back on a line that wins.` : cause;
}
