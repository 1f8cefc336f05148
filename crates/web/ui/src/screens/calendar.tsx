import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { addDays, type Calendar, longDate, spell, streak } from "../content/calendar";
import type { Game } from "../content/catalog";
import { titleOf } from "../content/kinds";
import { useToday } from "../content/today";
import { link } from "../routes";
import { Icon, Stars, Tool } from "../shared/icons";
import { Pending } from "../shared/loaded";
import { classes, range } from "../shared/words";
import { Bar } from "./bar";
import { useOverview } from "./overview";

const monthOf = (date: string): string => date.slice(0, 7);

/** The weeks that touch a month, Monday first. */
function weeksOf(month: string): string[][] {
  const first = `${month}-01`;
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  const weeks = range(6).map((week) => range(7).map((day) => addDays(monday, 7 * week + day)));
  return weeks.filter((week) => week.some((date) => monthOf(date) === month));
}

export function CalendarScreen({ game, calendar }: { game: Game; calendar: Calendar }): ComponentChildren {
  const { value: overview, error } = useOverview(game);
  const today = useToday(calendar);
  const [chosen, setMonth] = useState<string>();
  if (!overview) return <Pending error={error} />;
  const month = chosen ?? monthOf(today);
  const weeks = weeksOf(month);
  const { days, startedDays } = overview;

  function day(date: string): ComponentChildren {
    const number = Number(date.slice(8));
    if (monthOf(date) !== month) return null;
    if (date > today || date < calendar.from) return <span class="tile locked">{number}</span>;
    const [earned, started] = [days[date], startedDays.includes(date)];
    const words = [longDate(date), earned && `${earned} of 3 stars`, started && "in progress"];
    return (
      <a
        class={classes("tile", earned ? "earned" : date === today && "fresh")}
        href={link(game, "daily", date)}
        aria-label={words.filter(Boolean).join(", ")}
        aria-current={date === today ? "date" : undefined}
      >
        <b>{number}</b>
        {earned && <Stars count={earned} />}
        {started && <Icon name="pencil" />}
      </a>
    );
  }

  const turn = (by: number) => (): void => setMonth(monthOf(addDays(`${month}-15`, 30 * by)));
  return (
    <>
      <Bar title="Daily puzzles" subtitle={titleOf(game)} back={link(game)} />
      <main class="menu narrow">
        <div class="panel calendar">
          <header>
            <Tool icon="back" label="Earlier" off={month <= monthOf(calendar.from)} onClick={turn(-1)} />
            <h2 aria-live="polite">{spell(`${month}-01`, { month: "long", year: "numeric" })}</h2>
            <Tool icon="next" label="Later" off={month >= monthOf(today)} onClick={turn(1)} />
          </header>
          <table>
            <thead>
              <tr>
                {weeks[0]?.map((date) => (
                  <th key={date} scope="col">
                    {spell(date, { weekday: "short" })}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {weeks.map((week) => (
                <tr key={week[0]}>
                  {week.map((date) => (
                    <td key={date}>{day(date)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <p class="facts">
            <span>
              <Icon name="flame" filled /> {`${streak(days, today)}-day streak`}
            </span>
            <span>{`A new puzzle at midnight${calendar.rollover === "utc" ? " UTC" : ""}`}</span>
          </p>
        </div>
      </main>
    </>
  );
}
