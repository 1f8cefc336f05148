// The screens round a level: the choice of game, the tester's name, and the packs.

/** @import { Card, Shelf, Shelves } from "./server.js" */
import { button, element, stars } from "./dom.js";
import { counted, levelName, spelledOut } from "./words.js";

/** @param {string[]} games */
export function gamesScreen(games) {
  const links = games.map((game) =>
    element("li", {}, element("a", { class: "button", href: `#/${game}` }, spelledOut(game))),
  );
  return element(
    "div",
    { class: "sheet narrow" },
    element("h2", {}, "Choose a game"),
    element("ul", { class: "games" }, ...links),
  );
}

/** @param {(name: string) => void} onName */
export function nameScreen(onName) {
  const field = element("input", {
    id: "name",
    required: true,
    maxlength: 40,
    pattern: ".*\\S.*",
    autocomplete: "nickname",
  });
  const form = element(
    "form",
    { class: "sheet narrow welcome" },
    stars(3),
    element("h2", {}, "Thanks for testing"),
    element(
      "p",
      { class: "quiet" },
      "The game's makers will see how each level went for you: whether you won, your time, moves and hints.",
    ),
    element("label", { for: "name" }, "Your name"),
    field,
    element("button", { class: "main" }, "Start"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onName(field.value.trim());
  });
  return form;
}

/** @type {(game: string, card: Card, isDesigning: boolean) => HTMLElement} */
function levelLink(game, card, isDesigning) {
  const { place, pile, title } = card;
  const isSifted = place.startsWith("sift-");
  const day = { month: "short", day: "numeric", timeZone: "UTC" };
  const short = /^\d+-/.test(place)
    ? new Date(place).toLocaleDateString("en", /** @type {object} */ (day))
    : place.replace("sift-", "");
  if (!card.isOpen && !isDesigning) {
    return element(
      "li",
      {},
      element(
        "span",
        { class: "card locked", role: "img", "aria-label": `${levelName(card)}, locked` },
        element("b", {}, short),
      ),
    );
  }
  const state = isSifted ? (pile ?? "not judged") : `${card.stars} of 3 stars`;
  const attributes = {
    class: `card ${isSifted ? (pile ?? "") : card.stars > 0 ? "won" : card.isOpen ? "next" : ""}`,
    href: `#/${game}/${place}`,
    title: title ?? undefined,
    "aria-label": `${levelName(card)}, ${state}`,
  };
  return element(
    "li",
    {},
    element("a", attributes, element("b", {}, short), isSifted ? element("small", {}, pile ?? "") : stars(card.stars)),
  );
}

/** @param {Shelf} shelf */
function standing({ kind, levels, starsMissing, keptIn }) {
  if (kind === "sift")
    return `${levels.filter(({ pile }) => pile === "kept").length} of ${levels.length} kept, in ${keptIn}`;
  if (starsMissing) return `Opens with ${starsMissing} more ${starsMissing === 1 ? "star" : "stars"}`;
  return `${levels.reduce((sum, card) => sum + card.stars, 0)} of ${3 * levels.length} stars`;
}

/** @type {(game: string, all: Shelves, who: {player: string, isDesigning: boolean, rename: () => void}) => HTMLElement} */
export function packsScreen(game, all, { player, isDesigning, rename }) {
  const shelves = all.shelves.filter(({ kind }) => kind !== "sift" || isDesigning);
  const sections = shelves.map((shelf) =>
    element(
      "section",
      { class: `shelf ${shelf.kind}` },
      element("h2", {}, shelf.name),
      element("p", { class: "quiet" }, standing(shelf)),
      element("ol", {}, ...shelf.levels.map((card) => levelLink(game, card, isDesigning))),
    ),
  );
  const who = isDesigning
    ? element("p", { class: "who quiet" }, "Every level is open, and nothing is logged.")
    : element(
        "p",
        { class: "who" },
        element("span", {}, `${player} has ${counted(all.stars, "star")}.`),
        button("Change name", rename),
      );
  return element(
    "div",
    { class: "sheet" },
    who,
    ...(sections.length > 0 ? sections : [element("p", {}, "There are no levels yet.")]),
  );
}
