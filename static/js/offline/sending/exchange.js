// One request about a game, and what its answer means. Repeating it is always safe.

import { keyOf } from "../../core/keys.js";
import { rematchKey } from "../../core/tables/rematch.js";
import {
  head,
  isStored,
  localGame,
  localGames,
  moveTo,
  removeGame,
  setNotes,
  storeLog,
  tableOf,
} from "../storing/local-games.js";
import { dequeue } from "../storing/outbox.js";
import { markReplaced, reclaimGames } from "../storing/stranded.js";
import { withOutbox } from "../storing/with-outbox.js";
import { appFetch, postJson } from "./network.js";

const BATCH = 20;

/** @param {LocalGame} local */
export const canSend = ({ queue, gone, refused, discarded }) =>
  discarded || (queue.length > 0 && !gone && refused?.id !== queue[0].id);

/** @param {LocalGame} local */
export async function exchange(local) {
  if (local.discarded) return discard(local);
  const { address, table } = local;
  const url = `${address}/changes`;
  const sent = canSend(local) ? local.queue.slice(0, BATCH) : null;
  const response = await (sent
    ? postJson(url, { changes: sent, table, head: head(local) })
    : appFetch(url, { headers: { "If-None-Match": `W/"${local.gone ? "" : head(local)}"` } }));
  const { status, headers } = answered(response);
  /** @type {{log?: Change[], problems?: Problem[]}} */
  const { log, problems = [] } = status === 200 || status === 422 ? await response.json() : {};
  const verdict = headers.get("X-Yaniv-Gone") ?? problems[0]?.kind;

  // Ignore an answer that a newer one has overtaken, or whose game was removed meanwhile.
  const now = localGame(address);
  if (head(now) !== head(local) && (log?.length ?? 0) <= now.log.length) return;
  if (now.discarded || (isStored(local) && !isStored(now))) return;
  if (!isStored(local) && !log) return; // The server has no such game, so nothing is stored.
  noteTable(address, headers);
  if (verdict === "replaced") return markReplaced(tableOf(address));
  if (verdict === "another_game" || (status === 410 && isUnplayedRematch(now)))
    return takeNextKey(now);
  if (status === 410) {
    setNotes(address, { gone: verdict === "moved" ? verdict : "deleted" });
    return reclaimGames();
  }
  // A game that waits to be created is not missing.
  if (status === 404) return now.log.length && setNotes(address, { gone: "missing" });
  // Two joined tables both had this game, and the server keeps it under the other key.
  if (response.redirected) {
    return moveTo(now, new URL(response.url).pathname.replace("/changes", ""), { log });
  }
  if (log?.length) storeLog(address, log);
  // The server accepts a round that a settlement already added, but does not log it again.
  if (sent && status === 200) dequeue(address, sent);
  const refused = verdict && sent?.find(({ id }) => !log?.some((each) => each.id === id));
  // "behind" means that the server was restored from a backup. `storeLog` has queued what it lost.
  if (refused && verdict !== "behind") setNotes(address, { refused: { id: refused.id, problems } });
  if (now.queue.length) dequeue(address, withOutbox(localGame(address)).cancelled);
}

/** @param {Response} response */
function answered(response) {
  if (![200, 304, 404, 410, 422].includes(response.status)) throw new Error("Try again later");
  return response;
}

/** An earlier request may still be on its way to create the game, so the server has to delete it.
 * @param {LocalGame} local */
async function discard({ address, table, log, queue }) {
  const changes = [...log, ...queue];
  const body = { changes: changes.slice(0, 1), table, discard: changes.map(({ id }) => id) };
  answered(await postJson(`${address}/changes`, body));
  removeGame(address);
}

/** The server says which table a game is at. Unsent games of the same table follow it there.
 * @param {string} address @param {Headers} headers */
function noteTable(address, headers) {
  const [was, table] = [tableOf(address), headers.get("X-Yaniv-Table-Address")];
  if (!table) return;
  const stamp = Number(headers.get("X-Yaniv-Table"));
  setNotes(address, { table, stamp });
  if (table === was) return;
  for (const local of localGames()) {
    if (local.table === was && !local.log.length) setNotes(local.address, { table });
  }
}

/** A rematch that has no confirmed round can still move to another key. @param {LocalGame} local */
const isUnplayedRematch = ({ address, log, queue }) =>
  tableOf(address) !== address &&
  queue.length > 0 &&
  !log.some((change) => change.kind === "add" && change.value.kind === "round");

/** This key is another game's. Every phone derives the same next one, so they still meet there.
 * @param {LocalGame} local */
function takeNextKey(local) {
  const [first, ...rest] = [...local.log, ...local.queue];
  const create = /** @type {Create} */ (first);
  const key = rematchKey(keyOf(local.address), create.value, { instead: true });
  // Standings count each id once, and the other game may have this one. The longest id is 40.
  const queue = [{ ...create, id: `${create.id.slice(-38)}-2` }, ...rest];
  moveTo({ ...local, queue }, `/game/${key}`);
}
