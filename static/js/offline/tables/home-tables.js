// The tables that Home shows, and keeping them on the phone for when there is no signal.

import { TONIGHT } from "../../core/tables/evenings.js";
import { homeTable, TABLES_A_PAGE } from "../../core/tables/home_view.js";
import { sync } from "../sending/sync.js";
import {
  hasLostItsKey,
  isScoring,
  localGame,
  localGames,
  removeGame,
  tableOf,
} from "../storing/local-games.js";
import { remove } from "../storing/storage.js";
import { needsLink } from "../storing/stranded.js";
import { localTables, snapshot, snapshotAddresses } from "./local-tables.js";
import { fetchTable, pollTable } from "./snapshots.js";
import { listTable, readList } from "./table-index.js";

const DOWNLOADED = 30; // How many games, from the top of Home, are fetched for use with no signal.
const KEPT = 40; // How many of the games last opened stay on the phone too.

/** In the server's order, with those that are only watched after them. */
export function listedTables() {
  const { hidden, duplicates = {} } = readList();
  const tables = localTables().flatMap((table) => {
    const last = table.games.filter((game) => !hidden.games.includes(game.address)).pop();
    if (!last || hidden.tables.includes(table.address)) return [];
    const { over, started } = last.digest;
    const underWay = !over && Date.now() / 1000 - started <= TONIGHT;
    return {
      table,
      scored: +isScoring(table.address),
      underWay: +underWay,
      started,
      extra: +(table.address in duplicates),
    };
  });
  const scored = tables.filter((each) => each.scored).map((each) => each.table.watch);
  return tables
    .filter(({ table }) => !scored.includes(table.address))
    .sort(
      (a, b) =>
        b.scored - a.scored ||
        a.extra - b.extra ||
        b.underWay - a.underWay ||
        b.started - a.started,
    )
    .map((each) => each.table);
}

/** Home's first page. No game that has still to be sent falls off it. */
export function homeTables() {
  const unsent = localGames().flatMap((local) =>
    local.queue.length ? tableOf(local.address) : [],
  );
  return listedTables()
    .filter(
      ({ address }, index) =>
        index < TABLES_A_PAGE || unsent.includes(address) || !isScoring(address),
    )
    .map((table) => homeTable(table, readList().hidden.games, Date.now() / 1000));
}

/** After `fetchList`, fetches each table that has changed. Throws with no signal. */
export async function downloadTables() {
  const { stamps } = readList();
  const moved = Object.keys(stamps).filter((at) => stamps[at] !== snapshot(at)?.stamp);
  await Promise.all(moved.map(fetchTable));
  // A table that the server does not list is watched, deleted, or not sent yet.
  for (const { address } of homeTables()) if (!(address in stamps)) await pollTable(address);
  await relistTables();
}

/** Tells the server to list the tables whose links were opened with no signal. */
export async function relistTables() {
  const { stamps, more } = readList();
  for (const { address } of more ? [] : listedTables()) {
    if (isScoring(address) && snapshot(address) && !(address in stamps)) await listTable(address);
  }
}

/** Fetches the recent games that have changed, and removes old games and tables from the phone. */
export async function downloadGames() {
  const { stamps, changes } = readList();
  const games = homeTables().flatMap((each) => each.games);
  const recent = games.slice(0, DOWNLOADED);
  for (const { address, changes: known } of recent) {
    const behind = (changes[address] ?? known) !== localGame(address).log.length;
    if (behind && !(await sync(address))) return;
  }
  for (const [index, { address, queue, gone, asides }] of localGames().entries()) {
    const old = index >= KEPT && !gone && !recent.some((game) => game.address === address);
    // Never remove anything that the server may lack. Without a table's new link, we cannot ask.
    const isSpare = !queue.length && !asides?.length && !needsLink(tableOf(address));
    if (isSpare && (old || hasLostItsKey(gone))) removeGame(address);
  }
  const used = localGames().map((local) => tableOf(local.address));
  for (const address of snapshotAddresses()) {
    if (!used.includes(address) && !(address in stamps)) remove(`table:${address}`);
  }
}

/** Removes a watched table. Only the phone lists those. @param {string} table */
export function unwatch(table) {
  for (const { address } of localGames()) if (tableOf(address) === table) removeGame(address);
  remove(`table:${table}`);
}
