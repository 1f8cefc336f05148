// Loads a Levelwright export: packs, stars, gates, progress and the daily. It has no dependencies.
// `levelwright export` writes this file. A port to another engine can be tested against vectors.json.

export type StarRule =
  | { kind: "par"; par: number }
  | { kind: "moves"; three: number; two: number }
  | { kind: "score"; thresholds: [win: number, two: number, three: number] }
  | { kind: "time"; seconds: number };

/** What a player did. Undone moves do not count. A win needs what its rule reads: moves, score or seconds. */
export interface Play {
  won: boolean;
  moves?: number;
  score?: number;
  seconds?: number;
  hints?: number;
}

export interface Entry<Board> {
  /** Key saves by this, never by position. */
  id: string;
  seed: number | null;
  difficulty: number;
  stars: StarRule;
  /** A hand-made level may have these. They are the maker's text, so never show them as HTML. */
  title?: string;
  author?: string;
  board: Board;
}

/** A pack as unlocking sees it: its level ids in order. */
export interface Pack {
  id: string;
  starsToUnlock: number;
  levels: string[];
}

export type Rollover = "local" | "utc";

/** Dates are written YYYY-MM-DD. */
export interface Calendar {
  from: string;
  until: string;
  rollover: Rollover;
  rolloverChange?: { before: Rollover; effective: string };
}

export interface Release {
  name: string;
  packs: Pack[];
}

export interface Game<Board> {
  packs: Pack[];
  /** Every level of the packs, by id. */
  levels: Map<string, Entry<Board> & { level: number }>;
  calendar: Calendar | null;
  /** The id map: every release's packs, oldest first. */
  releases: Release[];
  /** The packs' names in order, falling back from `pt-BR` to `pt`, to `en`, to any. */
  names(locale: string): Promise<string[]>;
  /** The daily of a date, or nothing before the calendar starts. */
  daily(date: string): Promise<Entry<Board> | undefined>;
}

export interface Save {
  format: 1;
  stars: Record<string, number>;
  dailies: Record<string, number>;
  openPacks: string[];
  openLevels: string[];
}

/** A start and a count: that many items of the release before. */
type Run = [start: number, count: number];

/** A release in the manifest: whole, or as its packs and levels differ from those of the release before. */
type ListedRelease = Release | { name: string; edits: (Run | (Omit<Pack, "levels"> & { levels: (Run | string)[] }))[] };

interface Manifest {
  games: {
    id: string;
    packs: string[];
    daily: (Calendar & { years: Record<string, string> }) | null;
    names: Record<string, string>;
    releases: ListedRelease[];
  }[];
  sha256: Record<string, string>;
}

const DAY = 86_400_000;

const SAVE_KEYS = ["format", "stars", "dailies", "openPacks", "openLevels"];

/** 0 for a loss, and 1 to 3 for a win. Throws on a win that lacks what the rule reads. */
export function stars(rule: StarRule, play: Play): number {
  if (!play.won) return 0;
  switch (rule.kind) {
    case "par": {
      const moves = measured("moves", play.moves);
      return moves <= rule.par ? 3 : moves <= rule.par + 2 ? 2 : 1;
    }
    case "moves": {
      const moves = measured("moves", play.moves);
      return moves <= rule.three ? 3 : moves <= rule.two ? 2 : 1;
    }
    case "score": {
      const score = measured("score", play.score, -Infinity);
      return score >= rule.thresholds[2] ? 3 : score >= rule.thresholds[1] ? 2 : 1;
    }
    case "time": {
      const [seconds, hints] = [measured("seconds", play.seconds), measured("hints", play.hints ?? 0)];
      return hints === 0 && seconds <= rule.seconds ? 3 : hints <= 1 && seconds <= 2 * rule.seconds ? 2 : 1;
    }
    default:
      throw new Error(`this loader does not know the star rule ${JSON.stringify(rule)}`);
  }
}

/** The date whose daily a player has at `now`. Ask again when the app wakes; an unfinished daily keeps its date. */
export function today(calendar: Calendar, now = new Date(), utcOffsetMinutes = -now.getTimezoneOffset()): string {
  const under = (rollover: Rollover) => isoDate(now.getTime() + (rollover === "utc" ? 0 : utcOffsetMinutes * 60_000));
  const date = under(calendar.rollover);
  const change = calendar.rolloverChange;
  return change && date < change.effective ? under(change.before) : date;
}

/** The date whose board is served on `date`: past the calendar's end it starts over. */
export function servedDate(calendar: Calendar, date: string): string | undefined {
  const from = Date.parse(calendar.from);
  const elapsed = Date.parse(date) - from;
  return elapsed >= 0 ? isoDate(from + (elapsed % (Date.parse(calendar.until) - from + DAY))) : undefined;
}

/** A code for `levelwright triage`. */
export function shareCode(game: string, levelId: string, moves: string[]): string {
  const bytes = Array.from(new TextEncoder().encode(moves.join("\n")), (byte) => String.fromCharCode(byte));
  const encoded = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const body = `lw1.${game}.${levelId}.${encoded}`;
  const hash = body.split("").reduce((hash, unit) => Math.imul(hash ^ unit.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return `${body}.${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** One player's progress in one game. It is keyed by id, and no release takes anything back. */
export class Progress {
  private readonly levels = new Map<string, number>();
  private readonly dailies = new Map<string, number>();
  private readonly openPacks = new Set<string>();
  private readonly openLevels = new Set<string>();

  /** Throws on a save that it cannot read. Keep that save: do not write over it. */
  constructor(save?: Partial<Save>) {
    if (save !== undefined) this.merge(save);
  }

  stars(levelId: string): number {
    return this.levels.get(levelId) ?? 0;
  }

  dailyStars(date: string, levelId: string): number {
    return this.dailies.get(`${date}/${levelId}`) ?? 0;
  }

  /** The stars that count towards gates: those of retired levels do, those of dailies do not. */
  totalStars(): number {
    return [...this.levels.values()].reduce((total, stars) => total + stars, 0);
  }

  starsMissing(pack: Pack): number {
    return this.openPacks.has(pack.id) ? 0 : Math.max(0, pack.starsToUnlock - this.totalStars());
  }

  isPackOpen(pack: Pack): boolean {
    return this.starsMissing(pack) === 0;
  }

  isLevelOpen(pack: Pack, index: number): boolean {
    const [before, level] = [pack.levels[index - 1], pack.levels[index]];
    if (level === undefined) return false;
    if (this.openLevels.has(level) || this.stars(level) > 0) return true;
    return (before === undefined || this.stars(before) > 0) && this.isPackOpen(pack);
  }

  record(packs: Pack[], levelId: string, stars: number): void {
    keepBetter(this.levels, levelId, stars);
    this.rememberOpen(packs);
  }

  recordDaily(date: string, levelId: string, stars: number): void {
    keepBetter(this.dailies, `${date}/${levelId}`, stars);
  }

  /** Takes in an old save that lists stars by level number, from level 1, as `release` numbered them. */
  recordByNumber(release: Release, stars: number[]): void {
    if (!Array.isArray(stars)) throw new Error("the stars by level number are not a list");
    const levelIds = release.packs.flatMap((pack) => pack.levels);
    this.merge({ stars: Object.fromEntries(levelIds.map((levelId, index) => [levelId, stars[index] ?? 0])) });
    this.rememberOpen(release.packs);
  }

  /** Notes what is open, so that no later release closes it. Call it after loading a save. */
  rememberOpen(packs: Pack[]): void {
    for (const pack of packs.filter((pack) => this.isPackOpen(pack))) {
      this.openPacks.add(pack.id);
      for (const [index, levelId] of pack.levels.entries()) {
        if (this.isLevelOpen(pack, index)) this.openLevels.add(levelId);
      }
    }
  }

  /** Takes the better of each result, and all that either has open. If it throws, nothing was taken. */
  merge(save: Partial<Save>): void {
    checkSave(save);
    for (const [levelId, stars] of Object.entries(save.stars ?? {})) keepBetter(this.levels, levelId, stars);
    for (const [day, stars] of Object.entries(save.dailies ?? {})) keepBetter(this.dailies, day, stars);
    for (const packId of save.openPacks ?? []) this.openPacks.add(packId);
    for (const levelId of save.openLevels ?? []) this.openLevels.add(levelId);
  }

  toJSON(): Save {
    return {
      format: 1,
      stars: Object.fromEntries(this.levels),
      dailies: Object.fromEntries(this.dailies),
      openPacks: [...this.openPacks].sort(),
      openLevels: [...this.openLevels].sort(),
    };
  }
}

/** Loads one game. `read` gives the text of a file of the export, as by `fetch` or `readFile`. */
export async function loadGame<Board>(gameId: string, read: (path: string) => Promise<string>): Promise<Game<Board>> {
  const manifest: Manifest = checkFormat("manifest.json", JSON.parse(await read("manifest.json")));
  const game = manifest.games.find((game) => game.id === gameId);
  if (!game) throw new Error(`the export has no game "${gameId}"`);
  const load = async <T>(path: string): Promise<T> => {
    const text = await read(path);
    await checkSum(path, text, manifest.sha256[path]);
    return checkFormat(path, JSON.parse(text));
  };
  type PackFile = {
    pack: string;
    nameKey: string;
    starsToUnlock: number;
    levels: (Entry<Board> & { level: number })[];
  };
  const files = await Promise.all(game.packs.map(load<PackFile>));
  return {
    packs: files.map(({ pack, starsToUnlock, levels }) => ({
      id: pack,
      starsToUnlock,
      levels: levels.map(({ id }) => id),
    })),
    levels: new Map(files.flatMap((file) => file.levels.map((level) => [level.id, level] as const))),
    calendar: game.daily,
    releases: wholeReleases(game.releases),
    async names(locale) {
      const choices = [locale, locale.split(/[-_]/)[0] ?? "", "en", ...Object.keys(game.names)];
      const path = choices.map((choice) => game.names[choice]).find((path) => path !== undefined);
      const catalog = path ? await load<Record<string, string>>(path) : {};
      return files.map((file) => catalog[file.nameKey] ?? file.pack);
    },
    async daily(date) {
      const served = game.daily && servedDate(game.daily, date);
      const path = served && game.daily?.years[Number(served.slice(0, 4))];
      if (!path) return undefined;
      const { days } = await load<{ days: (Entry<Board> & { date: string })[] }>(path);
      return days.find((day) => day.date === served);
    },
  };
}

function wholeReleases(listed: ListedRelease[]): Release[] {
  let packs: Pack[] = [];
  return listed.map((release) => {
    const before = packs;
    if ("packs" in release) {
      packs = release.packs;
    } else {
      const levels = before.flatMap((pack) => pack.levels);
      const levelsOf = (item: Run | string) => (Array.isArray(item) ? run(levels, item) : [item]);
      packs = release.edits.flatMap((item) =>
        Array.isArray(item) ? run(before, item) : [{ ...item, levels: item.levels.flatMap(levelsOf) }],
      );
    }
    return { name: release.name, packs };
  });
}

function run<T>(items: T[], [start, count]: Run): T[] {
  return items.slice(start, start + count);
}

function measured(name: string, value: number | undefined, least = 0): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= least) return value;
  throw new Error(`the stars of this win depend on its \`${name}\`, and that is ${value}`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function checkSave(save: unknown): void {
  if (!isRecord(save)) throw new Error("the save is not an object");
  checkFormat("the save", save);
  // A game may keep keys of its own beside ours, but not in place of them.
  const stray = Object.keys(save).find((key) => !SAVE_KEYS.includes(key));
  if (stray !== undefined && !("format" in save && "stars" in save)) {
    throw new Error(`this is not a save: it has the key \`${stray}\``);
  }
  const { stars = {}, dailies = {}, openPacks = [], openLevels = [] } = save;
  for (const [name, results] of Object.entries({ stars, dailies })) {
    if (!isRecord(results)) throw new Error(`the save's \`${name}\` is not an object of stars by id`);
    for (const [key, result] of Object.entries(results)) {
      if (![0, 1, 2, 3].some((allowed) => allowed === result)) {
        throw new Error(`the stars of ${key} are not a whole number from 0 to 3`);
      }
    }
  }
  for (const [name, ids] of Object.entries({ openPacks, openLevels })) {
    if (!Array.isArray(ids) || ids.some((id) => typeof id !== "string")) {
      throw new Error(`the save's \`${name}\` is not a list of ids`);
    }
  }
}

function isoDate(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 10);
}

function keepBetter(results: Map<string, number>, key: string, stars: number): void {
  if (!Number.isInteger(stars)) throw new Error(`the stars of ${key} are not a whole number`);
  if (stars > (results.get(key) ?? 0)) results.set(key, Math.min(stars, 3));
}

function checkFormat<T extends { format?: unknown }>(name: string, file: T): T {
  if ((file.format ?? 1) !== 1) throw new Error(`${name} has format ${file.format}, and this loader knows only 1`);
  return file;
}

/** Where the platform has no Web Crypto, as on plain HTTP, files load unchecked. */
async function checkSum(path: string, text: string, expected: string | undefined): Promise<void> {
  const bytes = new TextEncoder().encode(text.replaceAll("\r\n", "\n"));
  const digest = await globalThis.crypto?.subtle?.digest("SHA-256", bytes);
  const found = digest && Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (found && found !== expected) throw new Error(`${path} does not match its checksum in manifest.json`);
}
