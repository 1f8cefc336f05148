import { render } from "preact";
import { App } from "./app";
import { engine } from "./engine/client";
import { goOffline } from "./offline";
import { watchSettings } from "./saves/settings";
import { guardDoubleTaps } from "./shared/double-tap";
import "./styles/base.css";
import "./styles/backdrop.css";
import "./styles/menus.css";
import "./styles/board.css";
import "./styles/play.css";
import "./styles/room.css";
import "./styles/play-layout.css";
import "./styles/skyline.css";
import "./styles/turns.css";

// The engine loads beside the packs, and before the offline copy competes with it for the connection.
engine((api) => api.standing({}, [])).then(goOffline, goOffline);
guardDoubleTaps();
await watchSettings();
render(<App />, document.getElementById("app") ?? document.body);
