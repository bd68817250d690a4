import { onPaper } from "../input/paper.js";
import { tidy } from "../input/typed.js";
import { SHORT_KEY } from "../keys.js";
import { MAX_PLAYERS } from "../scoring/game.js";
import { completed, STANDARD } from "../scoring/rules.js";
import { current, nextGame } from "./current.js";
import { isOnPaper } from "./digest.js";
import { people } from "./people.js";
import { MAX_NAMES, peopleAt, titleNames, zoneOf } from "./table.js";

/** @type {Map<string, Entry>} */
const STOPS = new Map([
  ["result", { kind: "stop" }],
  ["no_result", { kind: "stop", result: false }],
]);

/** @param {Table} table @returns {TableOption} */
export function tableOption(table) {
  const { address, name, merges } = table;
  const digests = table.games.map((game) => game.digest).reverse();
  const person = peopleAt(table);
  const names = digests.flatMap((each) => each.players.map(({ name }) => person(name)[1]));
  return {
    address,
    name,
    started: digests[0].started,
    day: digests[0].day,
    zone: zoneOf(table.games),
    players: titleNames(digests[0]),
    names: [...new Set(names)].slice(0, MAX_NAMES),
    merges,
    rules: completed(nextGame(table).rules),
    unfinished: unfinished(table),
  };
}

/** @param {string} text @param {Table[]} tables */
export function fullAddress(text, tables) {
  if (text.length !== SHORT_KEY) return text;
  const addresses = tables.flatMap((it) => [
    ...it.games.map((game) => game.address),
    ...it.deleted,
  ]);
  return addresses.find((each) => each.startsWith(`/game/${text}`)) ?? "";
}

/** @param {TableOption[]} given @param {Typed} typed @returns {NewGameDefaults} */
export function newGameDefaults(given, typed) {
  const options = [...given].sort((a, b) => b.started - a.started);
  const rows = Array.from({ length: MAX_PLAYERS }, (_, row) => typed[`players-${row}`] ?? "");
  const seated = rows.map(tidy).filter(Boolean);
  const [best] = [...options].sort((a, b) => known(b, seated) - known(a, seated));
  const likely = best && known(best, seated) > Math.max(1, seated.length / 2) ? best : null;
  const asked = typed.table || "auto";
  const named = options.find((each) => each.address === asked);
  const chosen = asked === "auto" ? likely : named;
  const strangers = named ? known(named, seated) < seated.length / 2 : asked === "new" && !!likely;
  const person = people(chosen?.merges ?? []);
  const [taken, offered] = [seated.map((name) => person(name)[0]), new Map()];
  for (const name of [chosen, ...options].flatMap((each) => each?.names ?? [])) {
    const [key] = person(name);
    if (!taken.includes(key) && !offered.has(key)) offered.set(key, name);
  }
  const names = [...offered.values()].slice(0, MAX_PLAYERS);
  const rules = options[0]?.rules ?? STANDARD;
  const mismatch = strangers && asked === typed.way_in;
  return { options, chosen: chosen ?? null, names, rules, paper: onPaper(typed), likely, mismatch };
}

/** @param {Table} table @param {Typed} typed @returns {[string, Entry] | null} */
export function gameToEnd(table, typed) {
  const game = unfinished(table);
  const stop = game && STOPS.get(typed[`end-${game.digest.id}`]);
  return stop ? [game.address, stop] : null;
}

/** @param {Table} table @param {string} after */
export function isRematch({ games }, after) {
  const place = games.findIndex((game) => game.address === after);
  return (
    place >= 0 && !games.slice(place + 1).some(({ digest }) => digest.over && !isOnPaper(digest))
  );
}

/** @param {TableOption} table @param {string[]} seated */
function known({ merges, names }, seated) {
  const [mine, theirs] = [seated, names].map((all) => all.map((name) => people(merges)(name)[0]));
  return new Set(mine.filter((key) => theirs.includes(key))).size;
}

/** @param {Table} table */
function unfinished({ games }) {
  const game = current(games);
  return game.digest.rounds && !game.digest.over ? game : null;
}
