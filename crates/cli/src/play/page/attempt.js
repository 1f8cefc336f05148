// One try at a level: its clock, and its way into the log.

/** @import { Rating } from "./server.js" */
import { hasPeeked } from "./peeks.js";
import { ask, causeOf, Refusal } from "./server.js";

/** @typedef {{game: string, level: string, player: string}} Subject */

/** The most that counts of a stretch with no key, touch or movement of the mouse. */
const LONGEST_PAUSE_SECONDS = 30;
/** How long other pages leave a suspended attempt for its own tab to take up. */
const LONGEST_RELOAD_SECONDS = 30;
const UNSENT = "levelwright.unsent.";
const SUSPENDED = "levelwright.suspended";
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
  #subject;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    this.notePresence();
  }

  /** Read afresh, as the player may peek in another tab. */
  get isPeek() {
    return hasPeeked(this.#subject);
  }

  /** Whether giving up now is a loss for the log. */
  get isOwed() {
    return this.isPlayed && !this.isSent && !this.isPeek;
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

  /** Ends the attempt. If it cannot be logged now, it is kept in the browser for `sendUnsent`. @returns {Promise<Rating>} */
  async send() {
    const request = this.#end();
    try {
      return await ask("attempt", request);
    } catch (error) {
      if (request.isPeek || !isWorthRepeating(error)) throw error;
      localStorage.setItem(UNSENT + this.#token, JSON.stringify({ format: FORMAT, ...request }));
      throw new Error(`${causeOf(error)}\nThis attempt is kept, and will be sent again.`);
    }
  }

  /** Keeps the attempt for this tab's next page. It also waits among the unsent, in case that page never comes. */
  suspend() {
    if (this.isSent) return;
    const { isOwed, isPlayed } = this;
    const stored = { format: FORMAT, ...this.#end() };
    sessionStorage.setItem(SUSPENDED, JSON.stringify({ ...stored, isOwed, isPlayed }));
    const notBefore = Date.now() + LONGEST_RELOAD_SECONDS * 1000;
    if (isOwed) localStorage.setItem(UNSENT + this.#token, JSON.stringify({ ...stored, notBefore }));
  }

  /** The attempt that this tab suspended, unless it has been logged since. @param {Subject} subject */
  static suspended(subject) {
    const stored = JSON.parse(sessionStorage.getItem(SUSPENDED) ?? "{}");
    const isSame = stored.game === subject.game && stored.level === subject.level && stored.player === subject.player;
    if (stored.format !== FORMAT || !isSame) return null;
    if (stored.isOwed && localStorage.getItem(UNSENT + stored.token) === null) return null;
    const attempt = new Attempt(subject);
    attempt.moves = stored.moves;
    attempt.hints = stored.hints;
    attempt.isPlayed = stored.isPlayed;
    attempt.#token = stored.token;
    attempt.#seconds = stored.seconds;
    return attempt;
  }

  /** Makes this the tab's attempt: if it was suspended, it no longer waits to be logged as lost. */
  takeUp() {
    sessionStorage.removeItem(SUSPENDED);
    localStorage.removeItem(UNSENT + this.#token);
  }

  #end() {
    this.isSent = true;
    this.notePresence();
    const { moves, seconds, hints, isPeek } = this;
    return { ...this.#subject, moves, seconds, hints, isPeek, token: this.#token };
  }
}

/** @param {unknown} error */
const isWorthRepeating = (error) =>
  error instanceof Refusal && (error.status < 400 || error.status === 403 || error.status >= 500);

/** Sends again the attempts at a game that could not be logged. Says whether any was. @param {string} game */
export async function sendUnsent(game) {
  let hasLogged = false;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(UNSENT))) {
    const { format, notBefore = 0, ...request } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (format !== FORMAT || request.game !== game || Date.now() < notBefore) continue;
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
