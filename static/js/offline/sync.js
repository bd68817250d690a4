// Sends a copy's waiting changes and fetches other phones'. Repeating a request is always safe.

import { absorb, read, readAll, store, update } from "./store.js";

const SLOW = 2000;
const PATIENCE = 8000;
const BATCH = 20;

/** The games whose last request got no prompt answer from the app. */
export const unreachable = new Set();

export async function sendAll() {
  const copies = await readAll();
  await Promise.all(copies.filter(canSend).map((copy) => sync(copy.address)));
}

/** @param {string} address @returns {Promise<boolean>} Whether the app answered. */
export async function sync(address) {
  const copy = await read(address);
  const slow = setTimeout(noteSignal, SLOW, address, false);
  const answered = await exchange(copy).then(
    () => true,
    () => false,
  );
  clearTimeout(slow);
  noteSignal(address, answered);
  const after = await read(address);
  const more = canSend(after) && after.queue[0].id !== copy.queue[0]?.id;
  return answered && more ? sync(address) : answered;
}

/** @param {string} address @param {boolean} answered */
function noteSignal(address, answered) {
  if (answered !== unreachable.has(address)) return;
  unreachable[answered ? "delete" : "add"](address);
  store.dispatchEvent(new Event("change"));
}

/** @param {Copy} copy */
async function exchange(copy) {
  const sent = canSend(copy) ? copy.queue.slice(0, BATCH) : null;
  const response = await fetch(`${copy.address}/changes`, {
    method: sent ? "POST" : "GET",
    headers: sent
      ? { "Content-Type": "application/json" }
      : { "If-None-Match": `W/"${copy.gone ? "" : head(copy)}"` },
    body: sent && JSON.stringify({ changes: sent }),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  const { status } = response;
  // A hostel's login page says 200 too.
  if (!response.headers.has("X-Yaniv-Release")) throw new Error("Not the app");
  if (status === 304) return;
  if (status === 404 || status === 410) {
    const gone = status === 404 ? "missing" : "deleted";
    // A game that another request has created meanwhile is not missing.
    return update(copy.address, (now) => (head(now) === head(copy) ? { ...now, gone } : now));
  }
  if (status !== 200 && status !== 422) throw new Error("Try again later");
  /** @type {{log: Change[], problems: Problem[]}} */
  const { log, problems } = await response.json();
  await update(copy.address, (now) => {
    const late = head(now) !== head(copy) && log.length <= now.log.length;
    if (late) return now;
    const next = absorb(now, log);
    const first = sent?.find((change) => !log.some(({ id }) => id === change.id));
    const refused =
      first && problems.length && JSON.stringify(first) === JSON.stringify(next.queue[0]);
    return refused ? { ...next, refused: { id: first.id, problems } } : next;
  });
}

/** @param {Copy} copy */
export const head = (copy) => copy.log.at(-1)?.id;

/** @param {Copy} copy */
const canSend = ({ queue, gone, refused }) =>
  queue.length > 0 && !gone && refused?.id !== queue[0].id;
