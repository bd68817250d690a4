// Home's list: the server's games, and those that only this phone has, or is ahead on.

import { summary } from "./core/view.js";
import { progress } from "./offline/queue.js";
import { forget, readAll } from "./offline/store.js";
import { head, sync } from "./offline/sync.js";
import { fill } from "./ui/dom.js";
import { loadDrawings } from "./ui/drawings.js";

const KEPT = 40;

/** @param {HTMLElement} list @param {Summary[]} listed */
export async function showGames(list, listed) {
  const draw = await loadDrawings("home");
  if (list.dataset.page !== "1") return fill(list, draw.game_list(listed));
  const redraw = async () => fill(list, draw.game_list(merged(listed, await readAll())));
  await redraw();
  await mirror(listed);
  await redraw();
}

/** @param {Summary[]} listed @param {Copy[]} copies */
function merged(listed, copies) {
  const games = new Map(listed.map((game) => [game.address, game]));
  // Past the end of a full page, the server's next page takes over.
  const last = document.querySelector("[rel=next]") && listed.at(-1);
  for (const copy of copies) {
    const game = summary(progress(copy).history, copy.address);
    const fits = !games.has(copy.address) && !(last && order(game, last) >= 0);
    if (copy.queue.length || fits) games.set(copy.address, game);
  }
  return [...games.values()].sort(order);
}

/** @param {Summary} a @param {Summary} b */
const order = (a, b) => Number(a.over) - Number(b.over) || b.started - a.started;

/** Keeps the recent games on the phone, and lets go of old ones that the server has.
 * @param {Summary[]} listed */
async function mirror(listed) {
  const served = new Map(listed.map((game) => [game.address, game.head]));
  const held = new Map((await readAll()).map((copy) => [copy.address, head(copy)]));
  for (const address of new Set([...served.keys(), ...held.keys()])) {
    if (served.get(address) !== held.get(address) && !(await sync(address))) return;
  }
  for (const [place, { address, queue, gone }] of (await readAll()).entries()) {
    const old = place >= KEPT && !gone && !served.has(address);
    if (!queue.length && (old || gone === "deleted")) await forget(address);
  }
}
