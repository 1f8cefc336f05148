import { type Game, type Level, loadFile, type Pack } from "./catalog";

export interface Name {
  text: string;
  lang: string;
}

/** A hand-made level's title and author, or nothing. */
export function creditOf({ title, author }: Pick<Level, "title" | "author">): string {
  return [title, author && `by ${author}`].filter(Boolean).join(" ");
}

/** Catalogs may spell a locale `pt_BR`. */
export function languageTag(locale: string): string {
  return locale.replaceAll("_", "-");
}

/** The first wanted locale that is on offer, exactly or by language; else English; else any. */
export function chooseLocale(offered: string[], wanted: readonly string[]): string | undefined {
  const whole = (locale: string): string => languageTag(locale).toLowerCase();
  const language = (locale: string): string | undefined => whole(locale).split("-")[0];
  for (const locale of [...wanted, "en"]) {
    const match =
      offered.find((it) => whole(it) === whole(locale)) ?? offered.find((it) => language(it) === language(locale));
    if (match) return match;
  }
  return offered[0];
}

export async function loadNames(game: Game, preferred: string): Promise<(pack: Pack) => Name> {
  const locale = chooseLocale(Object.keys(game.names), [preferred, ...navigator.languages]) ?? "en";
  const path = game.names[locale];
  const catalog = path ? await loadFile<Record<string, string>>(path) : {};
  return (pack) => ({ text: catalog[pack.nameKey] || pack.pack, lang: languageTag(locale) });
}
