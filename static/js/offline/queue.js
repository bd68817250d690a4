// The changes that wait on this phone, and what becomes of one that does not fit.

import { replay } from "../core/history.js";
import { attempt, RefusedError } from "../core/problems.js";
import { admit } from "../core/referee.js";

/** @param {Copy} copy @returns {Progress} */
export function progress({ log, queue, refused }) {
  for (const [place, change] of queue.entries()) {
    const next = attempt(() => admit(log, change));
    const refusal = next instanceof RefusedError ? next : refused?.id === change.id && refused;
    if (refusal) {
      const conflict = refusal instanceof RefusedError ? refusal.conflict : undefined;
      const waiting = queue.length - place - 1;
      const blocked = { change, waiting, problems: refusal.problems, conflict };
      return { history: replay(log.length ? log : [change]), blocked };
    }
    log = /** @type {Change[]} */ (next);
  }
  return { history: replay(log) };
}

/** A change with a blocked one's id settles it; any other joins the queue.
 * @param {Copy} copy @param {Change} change @returns {Copy} */
export function enqueue(copy, change) {
  if (copy.queue.some(({ id }) => id === change.id)) return settle(copy, change);
  return { ...copy, queue: [...copy.queue, change], used: Date.now() };
}

/** Replaces the blocked change, or discards it. @param {Copy} copy @param {Change} [chosen] */
export function settle(copy, chosen) {
  const { blocked } = progress(copy);
  if (!blocked) return copy;
  const { change: mine, conflict } = blocked;
  const place = copy.queue.indexOf(mine);
  let later = copy.queue.slice(place + 1);
  if (mine.kind === "add" && chosen?.kind !== "add") {
    // What built on my entry now builds on the one that stands in its place.
    const theirs = /** @type {Entry | undefined} */ (conflict?.theirs);
    const replaced = theirs?.kind === mine.value.kind;
    const target = replaced ? `${conflict?.their_id}` : mine.target;
    later = later.map((each) =>
      (each.kind === "add" || (each.kind === "correct" && replaced)) && each.target === mine.id
        ? { ...each, target }
        : each,
    );
  }
  if (mine.kind === "add" && mine.value.kind === "join" && conflict?.afterwards?.kind === "add") {
    // Another phone may have given my latecomer's number to someone else.
    const { player } = /** @type {Join} */ (conflict.afterwards.value);
    const old = mine.value.player;
    if (mine.value.name) later = later.map((each) => renumbered(each, old, player - old));
  }
  const queue = [...copy.queue.slice(0, place), ...(chosen ? [chosen] : []), ...later];
  return { ...copy, queue, refused: undefined };
}

/** Moves the players numbered `first` and above up by `step`.
 * @param {Change} change @param {number} first @param {number} step @returns {Change} */
function renumbered(change, first, step) {
  /** @param {number} player */
  const moved = (player) => (player >= first ? player + step : player);
  return JSON.parse(JSON.stringify(change), (key, value) => {
    if (key === "hands") {
      return Object.fromEntries(Object.keys(value).map((each) => [moved(+each), value[each]]));
    }
    if (Array.isArray(value)) return value.map(moved); // A seat order.
    const isPlayer = ["caller", "player", "target"].includes(key) && typeof value === "number";
    return isPlayer ? moved(value) : value;
  });
}
