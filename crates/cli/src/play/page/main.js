// Chooses the screen from the address, and follows the server for edits to the game.

/** @import { Onward } from "./readout.js" */
/** @import { Shelves } from "./server.js" */
import { sendUnsent } from "./attempt.js";
import { byId, element, fill } from "./dom.js";
import { Level } from "./level.js";
import { gamesScreen, nameScreen, packsScreen } from "./packs.js";
import { claimPeeks } from "./peeks.js";
import { ask, causeOf } from "./server.js";
import { levelName, spelledOut } from "./words.js";

const POLL_MILLISECONDS = 1000;
const POLLS_BETWEEN_RESENDS = 5;
const [NAME, DESIGNING] = ["levelwright.name", "levelwright.designing"];

const designerSwitch = /** @type {HTMLInputElement} */ (byId("designer"));
const { games, isDesigner } = await ask("games");

/** @type {Level | undefined} */
let level;
/** The edition that is on the screen. @type {number | undefined} */
let revision;
let showing = Promise.resolve();

function address() {
  const [, named = "", place] = location.hash.split("/");
  return { game: games.length === 1 ? games[0] : games.find((game) => game === named), place };
}

/** @type {(title: string, back: [label: string, href: string] | null, screen: HTMLElement) => void} */
function put(title, back, screen) {
  document.title = `${title} · Levelwright`;
  fill(byId("title"), title);
  fill(byId("back"), `‹ ${back?.[0]}`);
  byId("back").setAttribute("href", back?.[1] ?? "#");
  byId("back").hidden = back === null;
  fill(byId("screen"), screen);
}

/** The level after this one that is worth going to. @type {(game: string, all: Shelves, place: string) => Onward} */
function onwardFrom(game, { shelves }, place) {
  const kind = shelves.find(({ levels }) => levels.some((card) => card.place === place))?.kind;
  const cards = shelves.filter((shelf) => shelf.kind === kind).flatMap(({ levels }) => levels);
  const later = cards.slice(cards.findIndex((card) => card.place === place) + 1);
  const next = later.find(({ pile }) => !pile);
  if (next && (next.isOpen || designerSwitch.checked)) return { label: "Next level", href: `#/${game}/${next.place}` };
  return { label: "All levels", href: `#/${game}` };
}

/** @param {boolean} isAfterAnEdit An attempt then goes on, or is dropped if its level is gone. It is not lost. */
async function draw(isAfterAnEdit) {
  const earlier = level;
  level = undefined;
  if (!isAfterAnEdit) await earlier?.leave();
  const [{ game, place }, player] = [address(), localStorage.getItem(NAME) ?? ""];
  if (!game) return put("Levelwright", null, gamesScreen(games));
  const readShelves = () => ask("shelves", { game, player });
  try {
    ({ revision } = await ask("status", { game }));
    const all = await readShelves();
    const hasSift = all.shelves.some(({ kind }) => kind === "sift");
    const isDesigning = isDesigner && (sessionStorage.getItem(DESIGNING) ?? String(hasSift)) === "true";
    designerSwitch.checked = isDesigning;
    const rename = (name = "") => {
      localStorage.setItem(NAME, name);
      if (name) claimPeeks(name);
      show();
    };
    if (!player && !isDesigning) {
      if (!isAfterAnEdit) put(spelledOut(game), null, nameScreen(rename));
      return byId("name").focus();
    }
    const card = all.shelves.flatMap(({ levels }) => levels).find((card) => card.place === place);
    if (!card || !(isDesigning || (card.isOpen && !card.place.startsWith("sift-")))) {
      const screen = packsScreen(game, all, { player, isDesigning, rename: () => rename() });
      put(spelledOut(game), games.length > 1 ? ["Games", "#/"] : null, screen);
      return earlier && byId("title").focus();
    }
    const onward = async () => onwardFrom(game, await readShelves(), card.place);
    level = await Level.open(
      { game, player, isDesigning, card, tiles: all.tiles, onward },
      isAfterAnEdit ? earlier : undefined,
    );
    put(levelName(card), ["Levels", `#/${game}`], level.element);
    level.focus();
  } catch (error) {
    put(
      spelledOut(game),
      ["Levels", `#/${game}`],
      element("pre", { class: "sheet failure", role: "alert" }, causeOf(error)),
    );
  } finally {
    earlier?.close();
  }
}

function show(isAfterAnEdit = false) {
  showing = showing.then(() => draw(isAfterAnEdit));
  return showing;
}

/** @param {number} count */
async function poll(count) {
  const { game } = address();
  let notice = "";
  try {
    const status = game ? await ask("status", { game }) : null;
    if (game && count % POLLS_BETWEEN_RESENDS === 0 && (await sendUnsent(game)) && !level) await show();
    if (status && status.revision !== revision) await show(true);
    if (status?.isUnwritten && designerSwitch.checked)
      notice = "These levels are in memory only. Run `generate` to keep them.";
    if (status?.isMaking && (designerSwitch.checked || !level)) notice = "Making the levels…";
    if (byId("problem").textContent !== (status?.problem ?? "")) fill(byId("problem"), status?.problem);
    byId("problem").hidden = !status?.problem;
  } catch (error) {
    notice = causeOf(error);
  }
  if (byId("notice").textContent !== notice) fill(byId("notice"), notice || null);
  setTimeout(poll, POLL_MILLISECONDS, count + 1);
}

byId("switch").hidden = !isDesigner;
designerSwitch.addEventListener("change", () => {
  sessionStorage.setItem(DESIGNING, String(designerSwitch.checked));
  // Turning the switch on keeps the position, to ask whether it can be won. The attempt is a peek from then on.
  level?.notePeek();
  show(designerSwitch.checked && level !== undefined);
});
addEventListener("hashchange", () => show());
// A page that the Back button restores gave up or suspended its attempt as it went.
addEventListener("pageshow", ({ persisted }) => persisted && show());
await show();
poll(0);
