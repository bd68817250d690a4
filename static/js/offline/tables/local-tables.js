// A table as this phone knows it: the server's last snapshot, with the phone's own games on top.

import { followed } from "../../core/tables/current.js";
import { DIGEST_VERSION, digest } from "../../core/tables/digest.js";
import { evenings } from "../../core/tables/evenings.js";
import { peopleAt } from "../../core/tables/table.js";
import { tableSummary } from "../../core/tables/table_summary.js";
import { hasLostItsKey, localGames, tableOf } from "../storing/local-games.js";
import { get, keys } from "../storing/storage.js";
import { withOutbox } from "../storing/with-outbox.js";

/** @param {string} address The table's usual one. @returns {Table | undefined} */
export const snapshot = (address) => get(`table:${address}`);

export const snapshotAddresses = () => keys("table:").map((key) => key.slice("table:".length));

/** @param {string} address Of the table, or of any game known to be at it. */
export function tableAt(address, local = localGames()) {
  const usual = tableOf(address);
  const blank = {
    id: "",
    name: "",
    merges: [],
    declined: [],
    stamp: 0,
    watch: "",
    games: [],
    deleted: [],
  };
  const own = local.filter((game) => tableOf(game.address) === usual);
  const table = withOwn(
    snapshot(usual) ?? { ...blank, address: usual, digest_version: DIGEST_VERSION },
    own,
  );
  return table.games.length ? table : undefined;
}

/** Every table that the phone knows, including hidden and watched ones. */
export function localTables() {
  const local = localGames();
  const addresses = [...snapshotAddresses(), ...local.map((game) => game.address)].map(tableOf);
  return [...new Set(addresses)].flatMap((address) => tableAt(address, local) ?? []);
}

/** @param {string} address A game's. */
export function tableSummaryAt(address) {
  const table = tableAt(address);
  if (!table) return null;
  const evening = evenings(table.games).find((each) => each.some((it) => it.address === address));
  return tableSummary(
    table,
    peopleAt(table),
    followed(table.games),
    evening ?? [],
    Date.now() / 1000,
  );
}

/** Each game as the snapshot has it, unless this phone knows it better.
 * @param {Table} table @param {LocalGame[]} own
 * @returns {Table} */
function withOwn(table, own) {
  const games = new Map(table.games.map((game) => [game.address, game]));
  // A digest of an earlier version is worked out again, if this phone has the whole log.
  const outdated = table.digest_version < DIGEST_VERSION;
  for (const local of own) {
    const { address, log, queue, gone } = local;
    const listed = games.get(address);
    if (hasLostItsKey(gone) || table.deleted.includes(address)) games.delete(address);
    else if (queue.length || log.length > (listed?.changes ?? 0) - +outdated) {
      const { game } = withOutbox(local).history;
      // Use the server's date for the game, unless it was corrected since. That also avoids
      // loading a time zone, which is slow.
      const dated = listed?.digest.rounds && listed.digest.timed && !game.day && listed.digest;
      const date = dated && { started: dated.started, day: dated.day, zone: dated.zone };
      const found = date ? { ...digest({ ...game, zone: "" }), ...date } : digest(game);
      games.set(address, { address, digest: found, copy: !!listed?.copy, changes: log.length });
    }
  }
  const inOrder = [...games.values()].sort((a, b) => a.digest.started - b.digest.started);
  return { ...table, games: inOrder };
}
