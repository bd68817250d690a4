// Draws the screen that the address names, from this phone's copy of the game.

import { habits, view } from "../core/view.js";
import { progress } from "../offline/queue.js";
import { holdsGame, isStored, read, readAll } from "../offline/store.js";
import { unreachable } from "../offline/sync.js";
import { fill, find } from "./dom.js";
import { readDraft, roundDraft } from "./drafts.js";
import { loadDrawings } from "./drawings.js";
import { attachKeypad } from "./keypad.js";
import { stayAwake } from "./wake-lock.js";

const SCREEN =
  /^(\/(?:game|watch)\/[\w-]{22})(?:\/(sheet|more|players|house-rules|entry)(?:\/([\w-]+))?)?$/;
/** Room for the latest rounds beside the standings, as in css/game/table.css. */
const wide = matchMedia("(min-width: 60rem)");
wide.onchange = () => find(".beside") && reopen();
const drawings = loadDrawings("game");
/** @type {Drawings} */
let draw;
/** The copy on screen, once the phone has drawn one. @type {Copy | undefined} */
export let shown;
/** What the last drawing showed, so that an idle poll redraws nothing. */
let showing = { path: location.pathname, state: "" };

/** @param {string} path */
export function route(path = location.pathname) {
  const [, address = "", screen = "play", entry = ""] = SCREEN.exec(path) ?? [];
  return { address, screen, entry };
}

/** @param {Partial<Form>} [form] @returns {Form} */
export const withForm = (form) => ({ token: "", nonce: "", typed: {}, problems: [], ...form });

/** Reads this phone's copy again, and redraws. @param {Form} [refused] */
export async function refresh(refused) {
  draw = await drawings;
  if (location.pathname === "/new") return drawNew(refused);
  redraw(await read(route().address), refused);
}

/** Only if the game has changed, or to show a refused form.
 * @param {Copy} copy @param {Form} [refused] */
export function redraw(copy, refused) {
  const { address, screen, entry } = route();
  if (address !== copy.address || !holdsGame(copy)) return;
  shown = copy;
  const { history, blocked } = progress(copy);
  const state = JSON.stringify([history.log.at(-1)?.id, blocked]);
  // A form being filled in stays put. It knows what it was built on, and Save will compare.
  const busy = find("[data-touched], dialog");
  if (refused || showing.path !== location.pathname || (showing.state !== state && !busy)) {
    showing = { path: location.pathname, state };
    const typed = screen === "play" && !blocked ? roundDraft(copy, history) : {};
    const facts = view(history, address, refused ?? withForm({ typed }));
    if (blocked?.conflict) replace(draw.conflict_screen(facts, blocked.conflict, blocked.waiting));
    else if (blocked) {
      const problems = refused?.problems ?? blocked.problems;
      replace(draw.refusal_screen(facts, blocked.change, problems, blocked.waiting));
    } else replace(draw[`${screen.replace("-", "_")}_screen`](facts, entry));
    if (wide.matches) fill(find(".beside"), draw.latest_rounds(facts, facts.board.lines.slice(-8)));
    fill(find("title"), draw.game_title(history.game));
    attachKeypad({ draw, game: history.game, address, reopen }, facts.form.typed);
    stayAwake(!facts.board.over);
  }
  drawStatus(copy);
}

/** Shows a question that has no address of its own. @param {(draw: Drawings) => unknown} question */
export async function ask(question) {
  replace(question(await drawings));
  find("main").dataset.touched = "";
  find("h1").focus();
}

/** @param {string} path */
export async function go(path) {
  // Going back from a game must not lead to the form that started it.
  if (location.pathname === "/new") history.replaceState(null, "", path);
  else if (path !== location.pathname) history.pushState(null, "", path);
  await reopen();
  scrollTo(0, 0);
}

export function reopen() {
  showing.path = "";
  return refresh();
}

/** @param {unknown} markup */
function replace(markup) {
  find("#screen").innerHTML = `${markup}`;
  delete document.body.dataset.cause;
  delete document.body.dataset.entering; // Any sooner, and the old screen would be restyled too.
}

/** @param {Copy} copy */
function drawStatus({ address, queue, gone }) {
  const scoring = address.startsWith("/game/");
  const late = unreachable.has(address);
  let state = late || gone ? "behind" : "watching";
  if (scoring && gone) state = "local";
  else if (scoring && !queue.length) state = "saved";
  else if (scoring && !late) state = "sending";
  else if (scoring) state = isStored(address) ? "waiting" : "unstored";
  fill(find("#status"), draw.sync_status(state));
  const trouble = gone ?? (scoring && !isStored(address) && "storage");
  fill(find("#trouble"), trouble ? draw.trouble(trouble, scoring) : "");
}

/** @param {Form} [refused] */
async function drawNew(refused) {
  if (showing.state && !refused) return;
  showing.state = "drawn";
  const games = (await readAll()).map((copy) => progress(copy).history.game);
  games.sort((a, b) => b.started - a.started);
  const known = games.length ? habits(games) : JSON.parse(document.body.dataset.habits ?? "");
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  // On a slow phone, typing may have begun in the server's page.
  if (!refused && find("#new:is(:focus-within, [data-touched])")) return;
  const typed = { ...readDraft("/new"), ...asked };
  replace(draw.new_screen(refused ?? withForm({ typed }), known));
}
