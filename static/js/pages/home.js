import "./plain.js";
import { forget, read, readAll } from "../offline/store.js";
import { find } from "../ui/dom.js";
import { offerInstall } from "../ui/install.js";

const { removed, deleted } = find("[data-removed], [data-deleted]")?.dataset ?? {};
if (deleted) await forget(deleted);
if (removed && !(await read(removed)).queue.length) await forget(removed);

// A first visit has no list, and so needs none of the code that draws one.
const list = find("#games");
const listed = JSON.parse(`${list.dataset.games}`);
if (listed.length || (await readAll()).length) {
  const { showGames } = await import("../game-list.js");
  await showGames(list, listed);
}
offerInstall();
