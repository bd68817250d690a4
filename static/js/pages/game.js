// The new-game form and a game's screens.

import { extend } from "../offline/copies.js";
import { opened } from "../offline/removals.js";
import { loadDrawings } from "../ui/drawings.js";
import { startPage } from "../ui/page.js";
import { Router } from "../ui/router.js";

// The drawings first: if anything fails to load, nothing has started and the plain forms work.
const draw = await loadDrawings("game");
await startPage();
const { address = "" } = draw.screenAt(location.pathname)?.values ?? {};
const { log = "[]", table = "null" } = document.body.dataset;
extend(address, JSON.parse(log));
opened(address);
new Router(draw, { [address]: JSON.parse(table) }).start();
