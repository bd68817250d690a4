// A game as this phone stores it: the log that the server has confirmed, its outbox, and a few notes.

import { same } from "../../core/scoring/game.js";
import { dequeue, enqueue, waiting } from "./outbox.js";
import { get, keys, remove, set } from "./storage.js";

const DISCARDED_KEPT = 5;

/** @param {string} address @returns {LocalGame} */
export function localGame(address) {
  /** @type {Change[]} */
  const log = get(`log:${address}`) ?? [];
  const confirmed = new Set(log.map(({ id }) => id));
  const queue = waiting(address).filter(({ id }) => !confirmed.has(id));
  const notes = get(`game:${address}`);
  return { used: 0, ...notes, ...(notes?.discarded && { gone: "deleted" }), address, log, queue };
}

/** Most recently used first. */
export const localGames = () =>
  keys("game:")
    .map((key) => localGame(key.slice("game:".length)))
    .filter(isStored)
    .sort((a, b) => b.used - a.used);

/** The change that created a stored game. @param {LocalGame} local */
export const createOf = ({ log, queue }) => /** @type {Create} */ (log[0] ?? queue[0]);

/** False for an address that this phone has no log or outbox for. @param {LocalGame} local */
export const isStored = (local) => createOf(local)?.kind === "create";

/** Deleted, moved or given new links. A game that is only missing can be sent again.
 * @param {Notes["gone"]} gone */
export const hasLostItsKey = (gone) => Boolean(gone) && gone !== "missing";

/** The id of the last confirmed change. @param {LocalGame} local */
export const head = (local) => local.log.at(-1)?.id;

/** @param {string} address */
export const isScoring = (address) => address.startsWith("/game/");

/** The usual address of a game's table, which is that of its first game. @param {string} address @returns {string} */
export const tableOf = (address) => get(`game:${address}`)?.table ?? address;

/** @param {string} address @param {Partial<Notes>} notes */
export function setNotes(address, notes) {
  const old = get(`game:${address}`);
  const merged = { ...old, ...notes };
  if (JSON.stringify(merged) !== JSON.stringify(old)) set(`game:${address}`, merged);
}

/** Keeps a version of a game that a player dropped to settle a conflict, for its menu to bring back.
 * @param {LocalGame} local @param {Game} game */
export function keepDiscarded({ address }, { rules, names, seats, entries }) {
  addDiscarded(address, [{ rules, names, seats, keep: 0, entries: [...entries] }]);
}

/** @param {string} address @param {Sheet[]} sheets Newest first. */
function addDiscarded(address, sheets) {
  const { asides = [] } = localGame(address);
  const others = asides.filter((each) => !sheets.some((sheet) => same(each, sheet)));
  setNotes(address, { asides: [...sheets, ...others].slice(0, DISCARDED_KEPT) });
}

/** Stores the server's log. If a restored server has lost changes, a scorer queues them again.
 * @param {string} address @param {Change[]} log */
export function storeLog(address, log) {
  const known = new Set(log.map(({ id }) => id));
  const lost = localGame(address).log.filter(({ id }) => !known.has(id));
  if (isScoring(address)) enqueue(address, lost, { first: true });
  set(`log:${address}`, log);
  dequeue(address, log);
  setNotes(address, { gone: undefined, refused: undefined });
}

/** Stores a log of unknown age, such as the one in a served page, only if it extends ours.
 * @param {string} address @param {Change[]} log */
export function storeLogIfNewer(address, log) {
  const ours = localGame(address).log;
  const carriesOn = ours.every(({ id }, index) => id === log[index]?.id);
  if (carriesOn && log.length > ours.length) storeLog(address, log);
}

/** Puts a game's unsent changes under another address, which its open pages then follow.
 * @param {LocalGame} local @param {string} next @param {{log?: Change[], table?: string}} known */
export function moveTo(
  { address, queue, used, asides },
  next,
  { log = [], table = tableOf(address) } = {},
) {
  setNotes(next, { table, used });
  if (asides) addDiscarded(next, asides);
  storeLogIfNewer(next, log);
  enqueue(next, queue); // Before the old ones go, so that a page closed in between loses nothing.
  removeGame(address);
  setNotes(address, { next });
}

/** @param {string} address */
export function removeGame(address) {
  remove(`game:${address}`);
  remove(`log:${address}`);
  dequeue(address, waiting(address));
}
