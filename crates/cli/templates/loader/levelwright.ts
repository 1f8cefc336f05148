// Loads a Levelwright export: packs, stars, gates, progress and the daily. It has no dependencies.
// `levelwright export` writes this file. A port to another engine can be tested against vectors.json.

export type StarRule =
  | { kind: "par"; par: number }
  | { kind: "score"; thresholds: [win: number, two: number, three: number] }
  | { kind: "time"; seconds: number };

/** What a player did. Undone moves do not count. */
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

interface Manifest {
  games: {
    id: string;
    packs: string[];
    daily: (Calendar & { years: Record<string, string> }) | null;
    names: Record<string, string>;
    releases: Release[];
  }[];
  sha256: Record<string, string>;
}

const DAY = 86_400_000;

/** 0 for a loss, and 1 to 3 for a win. */
export function stars(rule: StarRule, { won, moves = 0, score = 0, seconds = 0, hints = 0 }: Play): number {
  if (!won) return 0;
  switch (rule.kind) {
    case "par":
      return moves <= rule.par ? 3 : moves <= rule.par + 2 ? 2 : 1;
    case "score":
      return score >= rule.thresholds[2] ? 3 : score >= rule.thresholds[1] ? 2 : 1;
    case "time":
      return hints === 0 && seconds <= rule.seconds ? 3 : hints <= 1 && seconds <= 2 * rule.seconds ? 2 : 1;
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
    for (const [index, levelId] of release.packs.flatMap((pack) => pack.levels).entries()) {
      keepBetter(this.levels, levelId, stars[index] ?? 0);
    }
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

  /** Takes the better of each result, and all that either has open. */
  merge(save: Partial<Save>): void {
    if (typeof save !== "object" || Array.isArray(save)) throw new Error("the save is not an object");
    checkFormat("the save", save);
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
    releases: game.releases,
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
