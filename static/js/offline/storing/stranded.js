// Games on this phone whose key has gone: their table got new links, or they were moved or deleted.
// They wait until this phone opens a link that has the game, which is then recognised by its id.

import { rematchKey } from "../../core/tables/rematch.js";
import {
  createOf,
  hasLostItsKey,
  isScoring,
  localGames,
  moveTo,
  setNotes,
  tableOf,
} from "./local-games.js";
import { get, keys, remove, set } from "./storage.js";

const REMEMBERED = 20; // How many of a table's games are remembered, to recognise it later.

/** A game's id, and the length of its log. @typedef {{id: string, changes: number}} KnownGame */

/** @param {string} address The usual address of a table whose links were replaced. */
export function markReplaced(address) {
  /** @type {Table | undefined} */
  const table = get(`table:${address}`);
  if (table) {
    const games = table.games.slice(-REMEMBERED);
    const known = games.map(({ digest, changes }) => ({ id: digest.id, changes }));
    set(`replaced:${address}`, { id: table.id, stamp: table.stamp, games: known });
    const { name } = table;
    if (isScoring(address)) set(`needs-link:${address}`, { address, name, games: games.slice(-1) });
    remove(`table:${address}`);
  }
  for (const local of atTable(address)) setNotes(local.address, { gone: "replaced" });
  reclaimGames();
}

/** The tables whose new links this phone has yet to open, with enough for Home to name them.
 * @returns {Pick<Table, "address" | "name" | "games">[]} */
export const tablesNeedingLinks = () => keys("needs-link:").map(get);

/** @param {string} address A table's. */
export const needsLink = (address) => Boolean(get(`needs-link:${address}`));

/** @param {string} address */
export const stopAskingForLink = (address) => remove(`needs-link:${address}`);

/** Moves each stranded game to its new address, if this phone has learnt it. */
export function reclaimGames() {
  /** @type {Table[]} */
  const tables = keys("table:/game/").map(get);
  for (const { address } of tablesNeedingLinks())
    if (successorOf(address, tables)) stopAskingForLink(address);
  for (const local of localGames().filter(isStranded)) {
    const create = createOf(local);
    const replaced = isReplaced(local);
    const table = replaced
      ? successorOf(tableOf(local.address), tables)
      : tables.find((each) => has(each, known(local)));
    if (!table) continue;
    const listed = table.games.find((game) => game.digest.id === create.id);
    if (listed?.address === local.address) continue;
    // Anyone with the old link can work out an unsent rematch's key, so it needs a new one too.
    const key = rematchKey(table.address + local.address, create.value);
    if (listed || !local.log.length) {
      moveTo(local, listed?.address ?? `/game/${key}`, { log: local.log, table: table.address });
    } else setNotes(local.address, { gone: "deleted", table: table.address });
  }
}

/** @param {LocalGame} local */
const isReplaced = ({ gone, refused }) => (gone ?? refused?.problems[0]?.kind) === "replaced";

/** @param {LocalGame} local */
const hasUnsent = ({ address, queue }) => queue.length > 0 || get(`draft:${address}`);

/** Whether a game waits for a new key. After new links, even one with nothing unsent does: a server
 * restored from a backup may lack rounds that it had confirmed.
 * @param {LocalGame} local */
const isStranded = (local) =>
  isScoring(local.address) &&
  !local.discarded &&
  (isReplaced(local) || (hasLostItsKey(local.gone) && hasUnsent(local)));

/** New links keep a table's id. If it was also joined to another, only its games can tell.
 * @param {string} address @param {Table[]} tables */
function successorOf(address, tables) {
  /** @type {{id: string, stamp: number, games: KnownGame[]} | undefined} */
  const old = get(`replaced:${address}`);
  const games = [...(old?.games ?? []), ...atTable(address).map(known)];
  // New links move a stamp. A table that has not changed since is some other with the same games.
  const others = tables.filter(
    (each) => each.address !== address && each.stamp > (old?.stamp ?? 0),
  );
  return (
    others.find((table) => table.id === old?.id) ??
    others.find((table) => games.some((game) => has(table, game)))
  );
}

/** A game restored from a file has the same id, but a shorter log.
 * @param {Table} table @param {KnownGame} game */
const has = (table, { id, changes }) =>
  table.games.some((each) => each.digest.id === id && each.changes >= changes && !each.copy);

/** @param {LocalGame} local @returns {KnownGame} */
const known = (local) => ({ id: createOf(local).id, changes: local.log.length });

/** @param {string} address */
const atTable = (address) => localGames().filter((local) => tableOf(local.address) === address);
