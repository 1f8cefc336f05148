// The designer's panel: the stored line, what was proved and measured, and keeping or dropping a candidate.

/** @import { Visit } from "./level.js" */
/** @import { Notes, Pile, Scene } from "./server.js" */
import { button, element, figures, fill } from "./dom.js";
import { ask, causeOf } from "./server.js";
import { counted, goal, spelledOut } from "./words.js";

export class Panel {
  element = element("aside", { class: "panel", "aria-label": "Designer" });
  #verdict = element("p", { class: "verdict", role: "status" });
  #facts = element("div");
  #measures = element("div");
  #slider = element("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Moves of the stored line" });
  #steps = element("ol", { class: "line" });
  /** @type {string[]} */
  #line = [];
  /** The moves on the board. @type {string[]} */
  #moves = [];
  /** Whether a search is out. One is enough, as only the latest position matters. */
  #isAsking = false;
  #subject;
  #visit;
  #jump;

  /** @param {Visit} visit @param {(moves: string[]) => void} jump */
  constructor(visit, jump) {
    this.#visit = visit;
    this.#jump = jump;
    this.#subject = { game: visit.game, level: visit.card.id };
    this.#slider.addEventListener("input", () => this.#show(this.#slider.valueAsNumber));
    const back = button("‹", () => this.#show(this.#slider.valueAsNumber - 1), { "aria-label": "Step back" });
    const on = button("›", () => this.#show(this.#slider.valueAsNumber + 1), { "aria-label": "Step on" });
    fill(
      this.element,
      visit.card.place.startsWith("sift-") ? this.#sifter() : null,
      this.#verdict,
      element("h2", {}, "Stored line"),
      element("div", { class: "stepper" }, back, this.#slider, on),
      this.#steps,
      element("h2", {}, "This level"),
      this.#facts,
      this.#measures,
    );
    ask("notes", this.#subject).then(
      (notes) => this.#takeNotes(notes),
      (error) => fill(this.#facts, causeOf(error)),
    );
  }

  #sifter() {
    const failure = element("p", { role: "alert" });
    /** @type {(label: string, pile: Pile) => HTMLElement} */
    const choice = (label, pile) => {
      const judge = async () => {
        try {
          await ask("sift", { ...this.#subject, pile });
          location.hash = (await this.#visit.onward()).href;
        } catch (error) {
          fill(failure, causeOf(error));
        }
      };
      return button(label, judge, { class: pile, "aria-pressed": String(this.#visit.card.pile === pile) });
    };
    return element(
      "div",
      {},
      element("div", { class: "tools" }, choice("Drop", "dropped"), choice("Keep", "kept")),
      failure,
    );
  }

  /** @param {number} count */
  #show(count) {
    this.#slider.value = String(count);
    this.#jump(this.#line.slice(0, this.#slider.valueAsNumber));
  }

  /** @param {Notes} notes */
  #takeNotes({ line, flaw, difficulty, claims, facts: recorded }) {
    const { measures = {}, bot, ...proved } = recorded ?? {};
    const { id, rule } = this.#visit.card;
    this.#line = line;
    this.#slider.max = String(line.length);
    fill(
      this.#steps,
      ...line.map((move, at) =>
        element(
          "li",
          {},
          button(move, () => this.#show(at + 1), { tabindex: -1 }),
        ),
      ),
    );
    this.#steps.tabIndex = 0;
    const { par: certainty, ...others } = claims ?? {};
    /** @type {[string, string][]} */
    const facts = [];
    const par = rule?.kind === "par" ? rule.par : line.length;
    if (certainty || rule?.kind === "par")
      facts.push(["Par", certainty ? `${par}, ${certainty.replace("-", " ")}` : String(par)]);
    if (rule && rule.kind !== "par") facts.push(["Three stars", goal(rule)]);
    if (bot) facts.push(["The bot wins", `${bot.winRate}% of ${counted(bot.runs, "run")}`]);
    if (difficulty !== undefined) facts.push(["Difficulty", String(difficulty)], ["Id", id]);
    for (const [name, value] of Object.entries({ ...others, ...proved })) {
      facts.push([spelledOut(name), value === true ? "yes" : String(value)]);
    }
    fill(
      this.#facts,
      flaw ? element("p", { class: "flaw" }, `Under today's rules the line ${flaw}.`) : null,
      figures("facts", facts),
    );
    this.#markLine();
    if (flaw || line.length === 0) return;
    this.#showMeasures(measures, "measuring…");
    ask("measures", this.#subject).then(
      (fresh) => this.#showMeasures({ ...measures, ...fresh }, "unknown"),
      (error) => fill(this.#measures, causeOf(error)),
    );
  }

  /** @type {(measures: Record<string, number>, missing: string) => void} */
  #showMeasures({ lines, traps, ...own }, missing) {
    /** @type {[string, string][]} */
    const pairs = Object.entries(own).map(([name, value]) => [spelledOut(name), String(value)]);
    pairs.push(["Shortest lines", String(lines ?? missing)]);
    pairs.push(["Traps", traps === undefined ? missing : `${traps}% of moves`]);
    fill(this.#measures, figures("facts", pairs));
  }

  #markLine() {
    const leftAt = this.#moves.findIndex((move, at) => this.#line[at] !== move);
    const count = leftAt < 0 ? this.#moves.length : leftAt;
    this.#slider.value = String(count);
    for (const [at, step] of [...this.#steps.children].entries()) step.classList.toggle("played", at < count);
    const next = this.#steps.children[count];
    if (next instanceof HTMLElement) this.#steps.scrollTop = next.offsetTop - this.#steps.clientHeight / 2;
  }

  /** @type {(moves: string[], outcome: Scene["outcome"]) => void} */
  follow(moves, outcome) {
    this.#moves = moves;
    this.#markLine();
    this.#say(
      outcome === "playing" ? "unknown" : outcome === "won" ? "winnable" : "lost",
      outcome === "playing" ? "Searching…" : `It is ${outcome}.`,
    );
    this.#judge();
  }

  /** @type {(verdict: string, words: string) => void} */
  #say(verdict, words) {
    this.#verdict.dataset.verdict = verdict;
    fill(this.#verdict, words);
  }

  async #judge() {
    if (this.#isAsking) return;
    const moves = this.#moves;
    this.#isAsking = true;
    const advice = await ask("advice", { ...this.#subject, moves }).catch(causeOf);
    this.#isAsking = false;
    if (moves !== this.#moves) await this.#judge();
    else if (typeof advice === "string") this.#say("unknown", advice);
    else if (advice.verdict !== "winnable") {
      this.#say(
        advice.verdict,
        advice.verdict === "lost" ? "It can no longer be won." : "Unknown: the search ran out of budget.",
      );
    } else if (advice.line.length > 0)
      this.#say("winnable", `It can still be won, in ${counted(advice.line.length, "move")}.`);
  }
}
