// Fetches a table's snapshot, whole, when its stamp has moved.

import { phoneZone } from "../../core/days.js";
import { current } from "../../core/tables/current.js";
import { appFetch, postJson } from "../sending/network.js";
import { sync } from "../sending/sync.js";
import {
  hasLostItsKey,
  isScoring,
  localGame,
  localGames,
  setNotes,
  tableOf,
} from "../storing/local-games.js";
import { remove, set } from "../storing/storage.js";
import { markReplaced, reclaimGames } from "../storing/stranded.js";
import { snapshot, snapshotAddresses, tableAt } from "./local-tables.js";

const SMALL = 100; // A table of more games is kept in IndexedDB alone: localStorage is small.

/** So that polls do not pile up behind a long table. @type {Map<string, Promise<number>>} */
const fetching = new Map();

/** Throws with no signal. @param {string} address Of any of its games.
 * @returns {Promise<number>} The status. */
export function fetchTable(address) {
  const fetched =
    fetching.get(address) ?? download(address).finally(() => fetching.delete(address));
  fetching.set(address, fetched);
  return fetched;
}

/** Fetches a game's table if the last poll said that it had changed. @param {string} address */
export async function fetchTableIfStale(address) {
  const { stamp } = localGame(address);
  if (stamp && stamp !== snapshot(tableOf(address))?.stamp) {
    await fetchTable(address).catch(() => {});
  }
}

/** Polls a table's current game, and fetches the table if it has changed. Throws with no signal.
 * @param {string} address @returns {Promise<number>} The status. */
export async function pollTable(address) {
  const table = tableAt(address);
  if (!table) return fetchTable(address);
  const game = current(table.games).address;
  if (!(await sync(game))) throw new Error("No signal");
  return localGame(game).stamp === table.stamp ? 200 : fetchTable(game);
}

/** @param {string} address */
async function download(address) {
  const response = await appFetch(`${address}/table.json`);
  if (response.ok) keep(await withZone(await response.json()), address);
  else if (response.headers.get("X-Yaniv-Gone") === "replaced") markReplaced(tableWith(address));
  else if (response.status === 410) markDeleted(address);
  else if (response.status !== 404) throw new Error("Try again later");
  return response.status;
}

/** The usual address of a game's table, even if only a snapshot knows of the game.
 * @param {string} address */
const tableWith = (address) =>
  snapshotAddresses().find((each) =>
    snapshot(each)?.games.some((game) => game.address === address),
  ) ?? tableOf(address);

/** A scorer's phone gives its time zone to a table whose games lack one. @param {Table} table
 * @returns {Promise<Table>} */
async function withZone(table) {
  if (!isScoring(table.address) || table.games.every((game) => game.digest.zone)) return table;
  const response = await postJson(`${table.address}/zone`, { zone: phoneZone() });
  return response.ok ? response.json() : table;
}

/** @param {Table} table @param {string} asked */
function keep(table, asked) {
  set(`table:${table.address}`, table, { mirror: table.games.length <= SMALL });
  const addresses = new Set([...table.games.map((game) => game.address), ...table.deleted]);
  for (const address of [asked, ...localGames().map((local) => local.address)]) {
    if (addresses.has(address)) setNotes(address, { table: table.address });
  }
  // A key that this phone noted as moved or deleted is live again, as after a server's restore.
  for (const { address } of table.games) {
    const { next, gone } = localGame(address);
    if (next || hasLostItsKey(gone)) setNotes(address, { next: undefined, gone: undefined });
  }
  // The phone may know this table by another address: from before a join, or before new links.
  for (const address of snapshotAddresses().filter((each) => each !== table.address)) {
    const isSame = snapshot(address)?.id === table.id && isScoring(address) === isScoring(asked);
    if (addresses.has(address)) remove(`table:${address}`);
    else if (isSame) markReplaced(address);
  }
  reclaimGames();
}

/** A table that was deleted for everyone. @param {string} asked */
function markDeleted(asked) {
  const table = tableWith(asked);
  const its = snapshot(table)?.games.map((game) => game.address) ?? [];
  for (const { address, queue } of localGames()) {
    // A game with unsent changes is marked later, from the server's answer to them.
    if (its.includes(address) && !queue.length) setNotes(address, { gone: "deleted" });
  }
  remove(`table:${table}`);
}
