// One try at a level: its clock, and its way into the log.

/** @import { Rating } from "./server.js" */
import { ask, causeOf, Refusal } from "./server.js";

/** The most that counts of a stretch with no key, touch or movement of the mouse. */
const LONGEST_PAUSE_SECONDS = 30;
const UNSENT = "levelwright.unsent.";
/** Of a stored attempt. One from a later release is left for that release to send. */
const FORMAT = 1;

export class Attempt {
  /** @type {string[]} */
  moves = [];
  hints = 0;
  /** Whether a move was made or a hint taken. Only looking at a level is no attempt. */
  isPlayed = false;
  isSent = false;
  #token = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #seconds = 0;
  /** When the player last showed that they are there; null while the clock is stopped. @type {number | null} */
  #lastSeen = null;

  /** @param {boolean} isPeek Whether the designer's switch is on. */
  constructor(isPeek) {
    this.isPeek = isPeek;
    this.notePresence();
  }

  get seconds() {
    const since = this.#lastSeen === null ? 0 : (performance.now() - this.#lastSeen) / 1000;
    return this.#seconds + Math.min(since, LONGEST_PAUSE_SECONDS);
  }

  /** Banks the time so far. The clock runs on only while the page can be seen. */
  notePresence() {
    this.#seconds = this.seconds;
    this.#lastSeen = document.hidden || this.isSent ? null : performance.now();
  }

  /**
   * Ends the attempt. If it cannot be logged now, it is kept in the browser for `sendUnsent`.
   * @param {{game: string, level: string, player: string}} subject
   * @returns {Promise<Rating>}
   */
  async send(subject) {
    this.isSent = true;
    this.notePresence();
    const { moves, seconds, hints, isPeek } = this;
    const request = { ...subject, moves, seconds, hints, isPeek, token: this.#token };
    try {
      return await ask("attempt", request);
    } catch (error) {
      if (isPeek || !isWorthRepeating(error)) throw error;
      localStorage.setItem(UNSENT + this.#token, JSON.stringify({ format: FORMAT, ...request }));
      throw new Error(`${causeOf(error)}\nThis attempt is kept, and will be sent again.`);
    }
  }
}

/** @param {unknown} error */
const isWorthRepeating = (error) =>
  error instanceof Refusal && (error.status < 400 || error.status === 403 || error.status >= 500);

/** Sends again the attempts at a game that could not be logged. Says whether any was. @param {string} game */
export async function sendUnsent(game) {
  let hasLogged = false;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(UNSENT))) {
    const { format, ...request } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (format !== FORMAT || request.game !== game) continue;
    try {
      await ask("attempt", request);
      hasLogged = true;
    } catch (error) {
      if (isWorthRepeating(error)) break;
    }
    localStorage.removeItem(key);
  }
  return hasLogged;
}
