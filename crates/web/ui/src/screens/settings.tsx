import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { loadGames } from "../content/catalog";
import { titleOf } from "../content/kinds";
import { languageTag } from "../content/names";
import { keepWorkbench } from "../on-demand";
import { attemptedGames, exportAttempts } from "../saves/attempts";
import { changeSettings, settings } from "../saves/settings";
import { exportProgress, importProgress } from "../saves/transfer";
import { causeOf } from "../shared/checks";
import { Dialog } from "../shared/dialog";
import { download } from "../shared/download";
import { useLoaded } from "../shared/loaded";
import { counted } from "../shared/words";

const SWITCHES = [
  ["muted", "Mute sounds", "Everything that a sound says is also shown."],
  ["warnOfDeadEnds", "Warn of dead ends", "In Lights Out and Pig, say when a level can no longer be won."],
  ["warnOfWrongDigits", "Warn of wrong digits", "In Skyline and Sudoku, check after every entry."],
] as const;

function languageName(locale: string): string {
  const tag = languageTag(locale);
  try {
    return new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? locale;
  } catch {
    return locale;
  }
}

export function SettingsDialog({ onClose }: { onClose(): void }): ComponentChildren {
  const games = useLoaded(loadGames, []).value ?? [];
  const attempted = useLoaded(attemptedGames, []).value ?? [];
  const locales = [...new Set(games.flatMap((game) => Object.keys(game.names)))];
  const [outcome, setOutcome] = useState("");
  const chooser = useRef<HTMLInputElement>(null);
  const report = (job: Promise<string>): void => void job.catch(causeOf).then(setOutcome);

  async function save(): Promise<string> {
    download("levelwright-progress.json", new Blob([await exportProgress()], { type: "application/json" }));
    return "Exported.";
  }

  async function saveAttempts(game: string): Promise<string> {
    download(`${game}-attempts.csv`, new Blob([await exportAttempts(game)], { type: "text/csv" }));
    return "Exported.";
  }

  async function restore(input: HTMLInputElement): Promise<string> {
    const file = input.files?.[0];
    input.value = "";
    return file ? `Merged ${counted(await importProgress(file), "game")}, keeping the better of each result.` : "";
  }

  async function keep(): Promise<string> {
    if (!navigator.serviceWorker?.controller) return "This browser has no offline copy of the games yet.";
    setOutcome("Downloading…");
    return keepWorkbench().then(
      () => "The workbench now works offline.",
      () => "The workbench could not be stored. Check the connection and try again.",
    );
  }

  return (
    <Dialog title="Settings" onClose={onClose}>
      {SWITCHES.map(([name, label, detail]) => (
        <label key={name} class="setting">
          <span>
            {label} <small>{detail}</small>
          </span>
          <input
            type="checkbox"
            checked={settings.value[name]}
            onChange={(event) => changeSettings({ [name]: event.currentTarget.checked })}
          />
        </label>
      ))}
      <label class="setting">
        Language of pack names
        <select value={settings.value.locale} onChange={(it) => changeSettings({ locale: it.currentTarget.value })}>
          <option value="">Automatic</option>
          {locales.map((locale) => (
            <option key={locale} value={locale} lang={languageTag(locale)}>
              {languageName(locale)}
            </option>
          ))}
        </select>
      </label>
      <p class="soft">Progress is kept in this browser alone. To move it, export it here and import it there.</p>
      <div class="actions">
        <button type="button" class="button" data-once onClick={() => report(save())}>
          Export progress
        </button>
        <button type="button" class="button" onClick={() => chooser.current?.click()}>
          Import progress
        </button>
        <button type="button" class="button" onClick={() => report(keep())}>
          Keep the workbench offline
        </button>
        <input ref={chooser} type="file" hidden onChange={(event) => report(restore(event.currentTarget))} />
      </div>
      <p class="soft">
        Your attempts at each level are kept here too, and are sent nowhere. A game's makers can tune it from them.
      </p>
      <div class="actions">
        {games
          .filter(({ id }) => attempted.includes(id))
          .map((game) => (
            <button key={game.id} type="button" class="button" data-once onClick={() => report(saveAttempts(game.id))}>
              {`Export attempts: ${titleOf(game)}`}
            </button>
          ))}
      </div>
      <p role="status">{outcome}</p>
      <a class="soft" href="./licences.txt">
        Licences
      </a>
    </Dialog>
  );
}
