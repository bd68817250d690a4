// Translates what older releases stored on the phone. Only this and `upgrade-needed.js` know their
// keys. It can run again, since a page of such a release may still be open and saving rounds.

import { dayAt, phoneZone } from "../core/days.js";
import { same } from "../core/scoring/game.js";
import { completed, PRESETS, unusual } from "../core/scoring/rules.js";
import { postJson } from "./sending/network.js";
import { answerTo } from "./storing/indexed-db.js";
import { localGame, localGames, setNotes, storeLogIfNewer } from "./storing/local-games.js";
import { enqueue } from "./storing/outbox.js";
import {
  get,
  keys,
  loaded,
  remove,
  set,
  setInMemory,
  withLocalStorage,
} from "./storing/storage.js";
import { fetchList, readList } from "./tables/table-index.js";

const DAY = 24 * 3600;
const MONTH_MS = 30 * DAY * 1000;

/** @param {{slowDisk: boolean}} options */
export async function upgrade({ slowDisk }) {
  const [loading, old] = [loaded(), oldGames().catch(() => undefined)];
  takeDrafts();
  // The page will be drawn before IndexedDB answers. Storing now could overwrite newer logs there.
  if (slowDisk) translateLogs(setInMemory);
  await loading;
  takeTables();
  dateSnapshots();
  takeRemovals();
  recheckDeletions();
  translateLogs(set);
  const games = await old;
  if (games) takeGames(games);
}

function takeDrafts() {
  withLocalStorage((storage) => {
    for (const key of Object.keys(storage).filter((name) => name.startsWith("draft:"))) {
      set(key, JSON.parse(storage[key]));
      storage.removeItem(key);
    }
  });
}

/** 1.1 kept tables by their ids, and parts of others in its pages of Home and its records. */
function takeTables() {
  const old = ["records", ...keys("listing:"), ...keys("table:game:"), ...keys("table:watch:")];
  /** @type {Table[]} */
  const tables = old.flatMap((key) => get(key)?.tables ?? (get(key)?.games ? get(key) : []));
  // Keep each table's longest copy. It has no stamp, so it is fetched again once there is signal.
  const fullest = tables.sort((a, b) => a.games.length - b.games.length);
  const byLink = new Map(fullest.map((it) => [it.id + it.games[0].address.slice(0, 2), it]));
  const tableOfGame = new Map();
  for (const table of byLink.values()) {
    const { address } = table.games[0];
    const games = table.games.map((game) => ({ ...game, digest: withPlaces(game.digest) }));
    set(`table:${address}`, { ...table, address, watch: "", stamp: 0, games });
    for (const game of [...games.map((it) => it.address), ...table.deleted]) {
      tableOfGame.set(game, address);
    }
  }
  // A rematch named the game before it, which may have named another.
  /** @param {string} address @param {number} steps @returns {string} */
  function first(address, steps) {
    const { table = address } = localGame(address);
    return (
      tableOfGame.get(address) ?? (steps && table !== address ? first(table, steps - 1) : address)
    );
  }
  const local = localGames();
  for (const { address } of local) setNotes(address, { table: first(address, local.length) });
  old.forEach(remove);
}

/** @param {Digest} digest @returns {Digest} */
const withPlaces = (digest) => ({
  ...{ result: digest.over, paper: false },
  ...digest,
  players: digest.players.map((player) => ({ ...{ place: player.best ? 1 : 2 }, ...player })),
});

/** Before 1.3, a digest had no day, and the phone showed it in its own time zone. */
function dateSnapshots() {
  for (const key of keys("table:")) {
    /** @type {Table} */
    const table = get(key);
    if ("digest_version" in Object(table)) continue;
    const zone = phoneZone();
    const games = table.games.map(({ digest, ...game }) => {
      const { started, rounds, paper } = digest;
      const day = dayAt(started, !rounds && isNoonInUtc(started) ? "" : zone);
      const players = digest.players.map((player) => ({ ...player, total: null }));
      const [timed, rules] = [rounds > 0 || !paper, unusual(withJokers(digest.rules))];
      return { ...game, digest: { ...digest, day, zone, timed, players, rules } };
    });
    set(
      key,
      { ...table, games, declined: [], stamp: 0, digest_version: 0 },
      { mirror: games.length <= 100 },
    );
  }
}

/** Before 1.3, new links looked like a deletion. Sending the changes again tells which it was. */
function recheckDeletions() {
  if (get("old-deletions") === false) return;
  for (const { address, gone, queue } of localGames()) {
    if (gone === "deleted" && queue.length) setNotes(address, { gone: undefined });
  }
  set("old-deletions", false);
}

/** @param {(key: string, value: unknown) => void} write */
function translateLogs(write) {
  /** @param {string} key @param {(old: any) => unknown} translate */
  function update(key, translate) {
    const value = translate(get(key));
    if (!same(value, get(key))) write(key, value);
  }
  for (const key of keys("log:")) update(key, (log) => log.map(translated));
  for (const key of keys("outbox:"))
    update(key, (record) => ({ ...record, change: translated(record.change) }));
  for (const key of keys("game:").filter((each) => get(each).asides))
    update(key, (notes) => ({ ...notes, asides: notes.asides.map(withAllRules) }));
}

/** The twin of `read_change` in scorer/files/upgrade.py. @param {Change} change @returns {Change} */
export function translated(change) {
  if (change.kind === "amend")
    return { ...change, was: withJokers(change.was), value: withJokers(change.value) };
  if (change.kind === "settle") return { ...change, value: withAllRules(change.value) };
  if (change.kind !== "create" || change.value.rules.jokers) return change;
  const { started, entries = [] } = change.value;
  const kinds = entries.map(({ kind }) => kind);
  const typed = isNoonInUtc(started) && kinds.includes("stop") && !kinds.includes("round");
  const day = typed && { day: dayAt(started, "") };
  return { ...change, value: { ...day, ...withAllRules(change.value) } };
}

/** Before 1.3, the date typed for a paper game was stored as this time. @param {number} time */
const isNoonInUtc = (time) => time % DAY === DAY / 2;

/** @template {{rules: Rules}} T @param {T} value @returns {T} */
const withAllRules = (value) => ({ ...value, rules: withJokers(value.rules) });

/** Before 1.3 there was no rule for jokers. Every game had them, except Dhumbal.
 * @param {Partial<Rules>} rules */
function withJokers(rules) {
  const without = completed({ jokers: "no", ...rules });
  return same(without, PRESETS.dhumbal) ? without : completed(rules);
}

/** 1.1 marked on the phone what was taken off its list. Each mark stays until the server has it. */
function takeRemovals() {
  for (const key of keys("removed:")) {
    const { address, table } = get(key);
    const { table: usual = address } = localGame(address);
    const list = readList();
    if (table) list.hidden.tables.push(usual);
    else list.hidden.games.push(address);
    set("list", list);
    postJson(`${address}/unlist`, { table })
      .then(({ status }) => (status < 500 ? fetchList().then(() => remove(key)) : undefined))
      .catch(() => {});
  }
}

/** Copies 1.0's games, and leaves its database as it is. @param {LocalGame[]} games */
function takeGames(games) {
  for (const { address, log, queue, used, gone } of games) {
    /** @type {string[] | undefined} */
    const adopted = get(`adopted:${address}`);
    const fresh = queue.filter(({ id }) => !adopted?.includes(id));
    if (adopted && !fresh.length) continue;
    storeLogIfNewer(address, log.map(translated));
    enqueue(address, fresh.map(translated));
    setNotes(address, { used: Math.max(used, localGame(address).used), gone });
    set(`adopted:${address}`, [...(adopted ?? []), ...fresh.map(({ id }) => id)]);
  }
  // A page of 1.0 may still be open and saving rounds there, so look again for a month.
  const since = get("first-database") ?? Date.now();
  if (since) set("first-database", Date.now() - since < MONTH_MS && since);
}

/** @returns {Promise<LocalGame[]>} */
async function oldGames() {
  const opening = indexedDB.open("yaniv");
  opening.onupgradeneeded = () => {
    opening.transaction?.abort(); // There is none, so make none.
    set("first-database", false);
  };
  const database = await answerTo(opening);
  const reading = database.transaction("games").objectStore("games").getAll();
  database.close();
  return answerTo(reading);
}
