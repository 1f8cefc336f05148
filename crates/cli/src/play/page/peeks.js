// Remembers the levels that a player has seen with the designer's switch on. No later attempt at one is a fair test.

/** @import { Subject } from "./attempt.js" */

const PEEKED = "levelwright.peeked.";

/** By name, so that a tester who borrows the designer's browser is still logged. @param {Subject} subject */
const keyOf = ({ player, game, level }) => PEEKED + JSON.stringify([player, game, level]);

/** @param {Subject} subject */
export function notePeek(subject) {
  localStorage.setItem(keyOf(subject), "true");
}

/** @param {Subject} subject */
export const hasPeeked = (subject) => localStorage.getItem(keyOf(subject)) !== null;

/** A designer needs no name, so what was seen with none belongs to the next one typed. @param {string} player */
export function claimPeeks(player) {
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(`${PEEKED}["",`)) continue;
    const [, game, level] = JSON.parse(key.slice(PEEKED.length));
    localStorage.removeItem(key);
    notePeek({ player, game, level });
  }
}
