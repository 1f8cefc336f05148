import type { ComponentChildren } from "preact";
import { type Calendar, longDate, streak } from "../content/calendar";
import type { Game } from "../content/catalog";
import { taglineOf, titleOf } from "../content/kinds";
import { useToday } from "../content/today";
import { link } from "../routes";
import { ENDLESS, loadEndless } from "../saves/endless";
import { useChanges } from "../saves/store";
import { Icon, Stars } from "../shared/icons";
import { Pending, useLoaded } from "../shared/loaded";
import { classes, counted } from "../shared/words";
import { Bar, Named } from "./bar";
import { Emblem } from "./emblem";
import { type Overview, type PackView, useOverview } from "./overview";

function PackCard({ game, pack, number }: { game: Game; pack: PackView; number: number }): ComponentChildren {
  const most = 3 * pack.levels.length;
  const isLocked = pack.missing > 0;
  const share = isLocked ? 1 - pack.missing / pack.gate : pack.earned / most;
  return (
    <a class={classes("panel pack", isLocked && "locked")} href={link(game, "pack", pack.id)}>
      <span class="badge">{isLocked ? <Icon name="lock" /> : number}</span>
      <div>
        <h3 dir="auto" lang={pack.name.lang}>
          {pack.name.text}
        </h3>
        <p class="soft">
          {isLocked ? `${counted(pack.missing, "more star")} to open` : `${pack.earned} of ${most} stars`}
        </p>
        <div class="meter">
          <i style={{ width: `${100 * share}%` }} />
        </div>
      </div>
    </a>
  );
}

function DailyCard(props: { game: Game; calendar: Calendar; overview: Overview }): ComponentChildren {
  const { game, calendar, overview } = props;
  const today = useToday(calendar);
  const earned = overview.days[today];
  const left = overview.startedDays.findLast((date) => date < today);
  if (today < calendar.from) return <p class="panel">{`The daily puzzle starts on ${longDate(calendar.from)}.`}</p>;
  return (
    <section class="panel mode" aria-label="Daily">
      <h2>Daily puzzle {earned && <Stars count={earned} />}</h2>
      <p class="facts">
        <span>{longDate(today)}</span>
        <span>
          <Icon name="flame" filled /> {`${streak(overview.days, today)}-day streak`}
        </span>
      </p>
      <div class="actions">
        <a class={classes("button", !earned && "primary")} href={link(game, "daily", today)}>
          {earned ? "Replay today" : overview.startedDays.includes(today) ? "Continue today" : "Play today"}
        </a>
        <a class="button" href={link(game, "calendar")}>
          <Icon name="calendar" /> Calendar
        </a>
        {left && <a class="button" href={link(game, "daily", left)}>{`Finish ${longDate(left)}`}</a>}
      </div>
    </section>
  );
}

function EndlessCard({ game }: { game: Game }): ComponentChildren {
  const best = useLoaded(() => loadEndless(game.id), [useChanges(ENDLESS + game.id)]).value?.best;
  return (
    <section class="panel mode" aria-label="Endless">
      <h2>Endless run</h2>
      <p class="facts">{best ? `Your best: ${best}` : "Fresh dice, no target and no undo."}</p>
      <div class="actions">
        <a class="button" href={link(game, "endless")}>
          <Icon name="endless" /> Play a run
        </a>
      </div>
    </section>
  );
}

export function GameScreen({ game }: { game: Game }): ComponentChildren {
  const { value: overview, error } = useOverview(game);
  if (!overview) return <Pending error={error} />;
  const open = overview.packs.flatMap((pack) => pack.levels.filter((it) => it.open).map((level) => ({ pack, level })));
  const unwon = open.filter(({ level }) => !level.earned);
  const next = unwon.find(({ level }) => level.started) ?? unwon[0] ?? open.find(({ level }) => level.earned < 3);
  return (
    <>
      <Bar title={titleOf(game)} subtitle={counted(overview.stars, "star")} back="#/" />
      <main class="menu game">
        <div class="modes">
          {next && (
            <section class="panel card" aria-label="Next level">
              <Emblem game={game} />
              <div>
                <h2>
                  <Named name={next.pack.name} />
                </h2>
                <p class="soft">{taglineOf(game)}</p>
                <a class="button primary" href={link(game, "level", next.level.id)}>
                  <Icon name="play" filled /> {`${next.level.started ? "Continue" : "Play"} level ${next.level.level}`}
                </a>
              </div>
            </section>
          )}
          {game.daily && <DailyCard game={game} calendar={game.daily} overview={overview} />}
          {game.endless && <EndlessCard game={game} />}
        </div>
        <section class="packs">
          <h2 class="unseen-text">Packs</h2>
          {overview.packs.map((pack, at) => (
            <PackCard key={pack.id} game={game} pack={pack} number={at + 1} />
          ))}
        </section>
      </main>
    </>
  );
}
