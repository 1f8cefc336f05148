import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Game, loadGames } from "./content/catalog";
import { kindOf } from "./content/kinds";
import { isStale } from "./offline";
import { route } from "./routes";
import { saves } from "./saves/store";
import { CalendarScreen } from "./screens/calendar";
import { GameScreen } from "./screens/game";
import { Home } from "./screens/home";
import { PackScreen } from "./screens/pack";
import { DailyScreen, EndlessScreen, LevelScreen } from "./screens/stages";
import { Pending, useLoaded } from "./shared/loaded";
import { Notices, useNotice } from "./shared/notices";
import { Backdrop } from "./skyline/backdrop";

function screenOf(game: Game, place: string | undefined, name: string): ComponentChildren {
  if (!kindOf(game)) return <Pending error={`this player has no screen for the rules of ${game.id}`} />;
  if (place === undefined) return <GameScreen game={game} />;
  if (place === "pack") return <PackScreen game={game} id={name} />;
  if (place === "level") return <LevelScreen game={game} id={name} />;
  if (place === "calendar" && game.daily) return <CalendarScreen game={game} calendar={game.daily} />;
  if (place === "daily" && game.daily) return <DailyScreen game={game} calendar={game.daily} date={name} />;
  if (place === "endless" && game.endless) return <EndlessScreen game={game} />;
  return <Pending error="there is no such page" />;
}

function LazyWorkbench(): ComponentChildren {
  const { value, error } = useLoaded(() => import("./workbench/workbench"), []);
  return value ? (
    <value.Workbench />
  ) : (
    <Pending error={error && "the workbench could not be fetched; connect once, and it will work offline too"} />
  );
}

function SiteNotices(): ComponentChildren {
  const hasUnreadable = Object.keys(saves.unreadable.value).length > 0;
  useNotice(saves.fault.value && "This browser cannot save your progress. Export it from Settings before you leave.");
  useNotice(hasUnreadable && "A save could not be read. It is kept, and is included when you export your progress.");
  useNotice(isStale.value && "A new version is ready.", { label: "Reload", run: () => location.reload() });
  return <Notices />;
}

export function App(): ComponentChildren {
  const { value: games, error } = useLoaded(loadGames, []);
  const [section, id, place, name = ""] = route.value;
  const game = section === "play" ? games?.find((it) => it.id === id) : undefined;
  const address = route.value.join("/");
  useLayoutEffect(() => {
    document.documentElement.dataset.sky = (game && kindOf(game)) ?? "skyline";
    scrollTo(0, 0);
  }, [address, game]);

  function screen(): ComponentChildren {
    if (section === "workbench" || section?.startsWith("puzzle=")) return <LazyWorkbench />;
    if (!games) return <Pending error={error} />;
    if (section === undefined) return <Home games={games} />;
    return game ? screenOf(game, place, name) : <Pending error="there is no such page" />;
  }

  return (
    <>
      <Backdrop />
      <div class="screen" key={address}>
        {screen()}
      </div>
      <SiteNotices />
    </>
  );
}
