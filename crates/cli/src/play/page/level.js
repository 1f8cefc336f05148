// The screen of one level: the attempt at it, from the first move to the result.

/** @import { Position } from "./gestures.js" */
/** @import { Onward } from "./readout.js" */
/** @import { Card, Scene, Tile } from "./server.js" */
import { Attempt } from "./attempt.js";
import { Board } from "./board.js";
import { Panel } from "./designer.js";
import { button, element, fill } from "./dom.js";
import { Interpreter } from "./gestures.js";
import { Hands } from "./hands.js";
import { Looks } from "./looks.js";
import { MoveList } from "./moves.js";
import { onParting } from "./parting.js";
import { notePeek } from "./peeks.js";
import { captions, result, standing } from "./readout.js";
import { ask, causeOf } from "./server.js";
import { howToPlay, Tray } from "./tray.js";
import { clockTime, noHint } from "./words.js";

/**
 * @typedef {object} Visit What a level needs of the page round it.
 * @property {string} game
 * @property {string} player
 * @property {boolean} isDesigning
 * @property {Card} card
 * @property {Record<string, Tile>} tiles
 * @property {() => Promise<Onward>} onward Reads the stars again, and says where to go next.
 */

const PEEKED = "You saw this level as the designer, so it is not logged.";
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"];

export class Level {
  element = element("div", { class: "level" });
  #figures = element("div");
  #clock = element("span");
  #stage = element("div", { class: "stage" });
  #captions = element("p", { class: "captions" });
  #message = element("p", { class: "message", role: "status" });
  #below = element("div", { class: "below" });
  #undo = button("Undo", () => this.inTurn(() => this.#takeBack()), { title: "Z or Backspace" });
  #hint = button("Hint", () => this.#takeHint(), { title: "?" });
  #restart = button("Restart", () => this.inTurn(() => this.#startOver()), { title: "Home" });
  #moveList = new MoveList((move) => this.inTurn(() => this.#play(move)));
  #turns = Promise.resolve();
  #leaving = new AbortController();
  /** The wins that hints came from, by the moves so far. Later hints keep to them, and so never lead in a circle. @type {Map<string, string>} */
  #nextMoves = new Map();
  /** @type {string | null} */
  #hinted = null;
  /** @type {Map<string, Position>} */
  #positions = new Map();
  #visit;
  #interpreter;
  #position;
  #board;
  #tray;
  #hands;
  #panel;
  #attempt;

  /** @param {Visit} visit @param {Level} [earlier] The same place before an edit. Its attempt goes on if it can. */
  static async open(visit, earlier) {
    const level = new Level(visit, await ask("scene", { game: visit.game, level: visit.card.id }));
    if (earlier) await earlier.#turns;
    let begun = Attempt.suspended(level.#subject);
    if (earlier && earlier.#visit.card.id === visit.card.id && !earlier.#attempt.isSent) begun = earlier.#attempt;
    if (begun) {
      const fresh = level.#attempt;
      level.#attempt = begun;
      await level.#goTo(begun.moves).catch(() => {
        level.#attempt = fresh;
      });
    }
    level.#attempt.takeUp();
    level.#draw();
    return level;
  }

  /** @param {Visit} visit @param {Scene} scene */
  constructor(visit, scene) {
    this.#visit = visit;
    if (visit.isDesigning) this.notePeek();
    this.#attempt = new Attempt(this.#subject);
    this.#interpreter = new Interpreter(scene);
    this.#position = this.#interpreter.interpret(scene);
    this.#positions.set("", this.#position);
    const looks = new Looks(this.#position, visit.tiles);
    this.#board = new Board(this.#position, looks);
    this.#tray = new Tray(looks, (move) => this.inTurn(() => this.#play(move)));
    this.#hands = new Hands(
      this.#board,
      {
        position: () => this.#position,
        inTurn: (job) => this.inTurn(job),
        play: (move) => this.#play(move),
        refuse: () => this.#board.element.animate({ opacity: [1, 0.72, 1] }, 160),
        onChoice: () => this.#tray.draw(this.#position, this.#hands.open, this.#hinted),
      },
      this.#stage,
    );
    this.#panel = visit.isDesigning ? new Panel(visit, (moves) => this.inTurn(() => this.#jump(moves))) : null;
    this.#stage.append(this.#board.element);
    const { title, author } = visit.card;
    const credit =
      title || author
        ? element("p", { class: "credit" }, [title, author && `by ${author}`].filter(Boolean).join(" "))
        : null;
    const parts = [
      credit,
      this.#figures,
      this.#stage,
      this.#captions,
      this.#message,
      this.#below,
      this.#moveList.element,
    ];
    fill(this.element, element("div", { class: "table" }, ...parts), this.#panel?.element);
    this.#listen(this.#leaving.signal);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    for (const sign of SIGNS_OF_LIFE) document.addEventListener(sign, () => this.#attempt.notePresence(), { signal });
    document.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault(), { signal });
    onParting((mayComeBack) => (mayComeBack ? this.#attempt.suspend() : this.#giveUp()), signal);
    const ticking = setInterval(() => fill(this.#clock, clockTime(this.#attempt.seconds)), 500);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (altKey || (target instanceof HTMLInputElement && target.type !== "checkbox")) return false;
    const isAMove = this.#position.gestures.some(({ move, label }) => (label ?? move) === key);
    if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey || !isAMove))) this.#undo.click();
    else if (ctrlKey || metaKey) return false;
    else if (key === "Home") this.#restart.click();
    else if (key === "?") this.#hint.click();
    else return this.#position.outcome === "playing" && this.#hands.press(event);
    return true;
  }

  focus() {
    this.#board.element.focus({ preventScroll: true });
  }

  /** Leaving after playing is a lost attempt. */
  async leave() {
    await this.#turns;
    this.close();
    await this.#giveUp();
  }

  close() {
    this.#leaving.abort();
  }

  notePeek() {
    notePeek(this.#subject);
  }

  /** Keys come faster than answers, so each waits its turn. @param {() => unknown} job */
  inTurn(job) {
    this.#turns = this.#turns.then(async () => {
      try {
        if (!this.#leaving.signal.aborted) await job();
      } catch (error) {
        fill(this.#message, causeOf(error));
      }
    });
  }

  get #subject() {
    return { game: this.#visit.game, level: this.#visit.card.id, player: this.#visit.player };
  }

  /** @param {string[]} moves */
  async #goTo(moves) {
    const key = moves.join("\n");
    this.#position =
      this.#positions.get(key) ?? this.#interpreter.interpret(await ask("scene", { ...this.#subject, moves }));
    this.#positions.set(key, this.#position);
    this.#attempt.moves = moves;
    this.#hinted = null;
  }

  /** @param {string} move */
  async #play(move) {
    if (!this.#position.choices.some(({ name }) => name === move)) return;
    await this.#goTo([...this.#attempt.moves, move]);
    this.#attempt.isPlayed = true;
    this.#draw();
    if (this.#position.outcome !== "playing") await this.#finish();
  }

  async #takeBack() {
    const { moves, isSent } = this.#attempt;
    if (moves.length > 0 && (!isSent || this.#panel)) await this.#jump(moves.slice(0, -1));
  }

  /** @param {string[]} moves */
  async #jump(moves) {
    if (this.#attempt.isSent) this.#attempt = new Attempt(this.#subject);
    await this.#goTo(moves);
    this.#draw();
  }

  async #giveUp() {
    // An attempt that does not arrive is kept and sent again, so there is nothing to tell.
    if (this.#attempt.isOwed) await this.#attempt.send().catch(() => {});
  }

  async #startOver() {
    const logged = this.#giveUp();
    this.#attempt = new Attempt(this.#subject);
    await this.#jump([]);
    this.focus();
    await logged;
  }

  /** The search does not hold up the player, and its answer is dropped if they have moved on. */
  #takeHint() {
    this.inTurn(() => {
      const [attempt, { moves }] = [this.#attempt, this.#attempt];
      if (this.#position.outcome !== "playing" || this.#hinted !== null) return;
      const known = this.#nextMoves.get(moves.join("\n"));
      if (known) return this.#showHint(known);
      fill(this.#message, "Looking for a win…");
      const answer = ask("advice", { ...this.#subject, moves });
      const take = async () => {
        if (attempt !== this.#attempt || attempt.moves !== moves || this.#hinted !== null) return;
        const advice = await answer;
        if (advice.verdict !== "winnable") return fill(this.#message, noHint(advice));
        for (const [at, move] of advice.line.entries()) {
          this.#nextMoves.set([...moves, ...advice.line.slice(0, at)].join("\n"), move);
        }
        return this.#showHint(advice.line[0]);
      };
      return void answer.catch(() => {}).then(() => this.inTurn(take));
    });
  }

  /** @param {string | undefined} move */
  #showHint(move) {
    const gesture = this.#position.gestures.find((it) => it.move === move);
    if (!gesture) return;
    this.#hinted = gesture.move;
    this.#attempt.hints++;
    this.#attempt.isPlayed = true;
    this.#draw();
    this.#board.mark("hinted", gesture.kind === "symbol" ? [] : gesture.stops.flat());
    fill(this.#message, `Try ${gesture.kind === "way" ? gesture.way : gesture.move}.`);
  }

  #draw() {
    const [position, { moves }] = [this.#position, this.#attempt];
    const { outcome, choices } = position;
    this.element.dataset.moves = String(moves.length);
    this.#board.draw(position);
    this.#hands.release();
    this.#moveList.draw(position);
    fill(this.#clock, clockTime(this.#attempt.seconds));
    fill(this.#figures, standing(position, this.#attempt, this.#visit.card.rule, this.#clock));
    fill(this.#captions, captions(position));
    const isStuck = outcome === "playing" && choices.length === 0;
    let usual = moves.length === 0 ? howToPlay(position, this.#board.stacking !== null) : "";
    if (this.#attempt.isPeek && !this.#panel) usual = PEEKED;
    fill(
      this.#message,
      isStuck ? "No move is left. Undo, or restart." : outcome === "playing" ? usual : `The level is ${outcome}.`,
    );
    this.#undo.setAttribute("aria-disabled", String(moves.length === 0));
    if (!this.#below.contains(this.#tray.element)) {
      fill(this.#below, this.#tray.element, element("div", { class: "tools" }, this.#undo, this.#restart, this.#hint));
    }
    this.#panel?.follow(moves, outcome);
  }

  async #finish() {
    let [earned, onward] = [0, /** @type {Onward | null} */ (null)];
    try {
      const { stars, isLogged } = await this.#attempt.send();
      earned = stars ?? 0;
      onward = await this.#visit.onward();
      fill(this.#message, isLogged ? "" : "A designer's play is not logged.");
    } catch (error) {
      fill(this.#message, causeOf(error));
    }
    fill(
      this.#below,
      result(this.#position, this.#attempt, earned, onward, () => this.#restart.click()),
    );
    /** @type {HTMLElement} */ (this.#below.querySelector(".main")).focus();
  }
}
