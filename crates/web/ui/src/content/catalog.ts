// What `levelwright export` wrote, read at run time from `content/`.

import type { PackOutline, StarRule } from "../engine/types";
import { isRecord } from "../shared/checks";
import type { Calendar } from "./calendar";
import { servedDate } from "./loader";

export interface Game {
  id: string;
  engine: string | null;
  packs: string[];
  daily: Calendar | null;
  endless: object | null;
  /** Catalog files by locale. */
  names: Record<string, string>;
}

export interface Level {
  id: string;
  stars: StarRule;
  board: unknown;
  /** A hand-made level may have these. */
  title?: string;
  author?: string;
}

export interface Pack {
  pack: string;
  nameKey: string;
  starsToUnlock: number;
  levels: (Level & { level: number })[];
}

const files = new Map<string, Promise<unknown>>();

async function fetchJson(path: string): Promise<unknown> {
  const url = new URL(`content/${path}`, document.baseURI);
  const response = await fetch(url, { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be loaded; check the connection and try again`);
  const value: unknown = await response.json().catch(() => undefined);
  if (!isRecord(value)) throw new Error(`${path} is damaged; export the packs again`);
  if ((value.format ?? 1) !== 1) throw new Error(`${path} has format ${value.format}, which needs a newer player`);
  return value;
}

export function loadFile<T>(path: string): Promise<T> {
  let file = files.get(path);
  if (!file) {
    file = fetchJson(path);
    files.set(path, file);
    file.catch(() => files.delete(path));
  }
  return file as Promise<T>;
}

export async function loadGames(): Promise<Game[]> {
  return (await loadFile<{ games: Game[] }>("manifest.json")).games;
}

export function loadPacks(game: Game): Promise<Pack[]> {
  return Promise.all(game.packs.map((path) => loadFile<Pack>(path)));
}

export async function loadDaily(calendar: Calendar, date: string): Promise<Level> {
  const served = servedDate(calendar, date) ?? date;
  const path = calendar.years[Number(served.slice(0, 4))];
  const days = path ? (await loadFile<{ days: (Level & { date: string })[] }>(path)).days : [];
  const day = days.find((entry) => entry.date === served);
  if (!day) throw new Error(`the calendar has no puzzle for ${served}`);
  return day;
}

export function outline(packs: Pack[]): PackOutline[] {
  return packs.map(({ pack, starsToUnlock, levels }) => ({
    id: pack,
    starsToUnlock,
    levels: levels.map((level) => level.id),
  }));
}
