// The three ways into a game: a level, a date and the endless run.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Calendar, isDate, longDate, streak } from "../content/calendar";
import { type Game, loadDaily } from "../content/catalog";
import { kindOf, titleOf } from "../content/kinds";
import { today } from "../content/loader";
import { creditOf } from "../content/names";
import { useToday } from "../content/today";
import { engine } from "../engine/client";
import { GridGame } from "../play/grid-game";
import { lightsOut } from "../play/lights-out";
import { pig } from "../play/pig";
import type { Onward, Stage } from "../play/stage";
import { TurnGame } from "../play/turn-game";
import { link } from "../routes";
import { ENDLESS, endRun, loadEndless, recordScore } from "../saves/endless";
import { loadTotals } from "../saves/progress";
import { useChanges } from "../saves/store";
import { type Loaded, Pending, useLoaded } from "../shared/loaded";
import { useNotice } from "../shared/notices";
import { counted } from "../shared/words";
import { Named } from "./bar";
import { loadOverview, type Overview } from "./overview";

function Play({ loaded: { value: stage, error } }: { loaded: Loaded<Stage> }): ComponentChildren {
  const [round, setRound] = useState(0);
  if (!stage) return <Pending error={error} />;
  const key = `${stage.id}/${round}/${stage.run ? JSON.stringify(stage.board) : ""}`;
  const props = { stage, onReplay: () => setRound(round + 1) };
  const kind = kindOf(stage.game);
  if (kind === "lights-out") return <TurnGame key={key} face={lightsOut} {...props} />;
  return kind === "pig" ? <TurnGame key={key} face={pig} {...props} /> : <GridGame key={key} {...props} />;
}

async function afterLevel(game: Game, id: string, before: Overview): Promise<Onward> {
  const { packs } = await loadOverview(game);
  const all = packs.flatMap((pack) => pack.levels.map((level) => ({ pack, level })));
  const next = all[all.findIndex(({ level }) => level.id === id) + 1];
  const opened = packs.find((pack, at) => !pack.missing && before.packs[at]?.missing);
  const about = opened ?? (next?.pack.missing ? next.pack : undefined);
  const news = about && (
    <>
      {about.missing ? `${counted(about.missing, "more star")} to open ` : "New pack open: "}
      <Named name={about.name} />
    </>
  );
  return next?.level.open
    ? { label: "Next level", href: link(game, "level", next.level.id), news }
    : { label: "All packs", href: link(game), news };
}

export function LevelScreen({ game, id }: { game: Game; id: string }): ComponentChildren {
  const loaded = useLoaded(async (): Promise<Stage> => {
    const overview = await loadOverview(game);
    const pack = overview.packs.find((it) => it.levels.some((level) => level.id === id));
    const level = pack?.levels.find((it) => it.id === id);
    if (!pack || !level) throw new Error("this level is not in the packs; any stars that it earned still count");
    if (!level.open) {
      const need = pack.missing ? `earn ${counted(pack.missing, "more star")}` : "win the level before it";
      throw new Error(`level ${level.level} is locked; ${need} first`);
    }
    const [heading, back] = [`Level ${level.level}`, link(game, "pack", pack.id)];
    return {
      ...level,
      game,
      heading,
      subtitle: creditOf(level) || pack.name,
      back,
      onward: () => afterLevel(game, id, overview),
    };
  }, []);
  return <Play loaded={loaded} />;
}

/** The date is part of the address, so a daily keeps it however long it stays open. */
export function DailyScreen(props: { game: Game; calendar: Calendar; date: string }): ComponentChildren {
  const { game, calendar, date } = props;
  const now = useToday(calendar);
  const [openedOn] = useState(now);
  const hasRolledOver = now > openedOn && now > date;
  useNotice(hasRolledOver && `The puzzle for ${longDate(now)} is ready. This one still counts for ${longDate(date)}.`);

  const loaded = useLoaded(async (): Promise<Stage> => {
    if (!isDate(date) || date < calendar.from) throw new Error("there is no daily puzzle for that date");
    if (date > today(calendar, new Date())) throw new Error(`the puzzle for ${longDate(date)} is not out yet`);
    const back = link(game, "calendar");
    const onward = async (): Promise<Onward> => {
      const days = streak((await loadTotals(game)).days, today(calendar, new Date()));
      return { label: "Calendar", href: back, news: days > 0 && `${days}-day streak` };
    };
    const subtitle = { text: longDate(date), lang: "en" };
    return { ...(await loadDaily(calendar, date)), game, date, heading: "Daily", subtitle, back, onward };
  }, [date > now]);
  return <Play loaded={loaded} />;
}

export function EndlessScreen({ game }: { game: Game }): ComponentChildren {
  const loaded = useLoaded(async (): Promise<Stage> => {
    await recordScore(game.id, 0);
    const endless = await loadEndless(game.id);
    if (!endless) throw new Error("the run could not be started; try again");
    const { seed, best } = endless;
    return {
      game,
      id: "endless",
      board: await engine((api) => api.endless(game.engine ?? "", game.endless, seed)),
      heading: "Endless run",
      subtitle: { text: titleOf(game), lang: "en" },
      back: link(game),
      onward: async () => ({ label: "All packs", href: link(game) }),
      run: {
        best,
        onScore: (score) => void recordScore(game.id, score),
        onNew: (score) => void endRun(game.id, endless, score),
      },
    };
  }, [useChanges(ENDLESS + game.id)]);
  return <Play loaded={loaded} />;
}
