// The round being typed. Its draft holds the fields of the round form and the cursor, and also:
// - `follows` and `rounds`: the last round when its first key was pressed, and how many there were;
// - `next`: a later round's draft, which waits while the round before it is undone and retyped;
// - `last_caller`: who the caller was when the keypad was closed with hands typed;
// - `overtaken`: a key was pressed after the game gained an entry from elsewhere.

import { attempt, RefusedError } from "../../core/problems.js";
import { clockwise, lastEntry, same } from "../../core/scoring/game.js";
import { stillIn } from "../../core/scoring/scoreboard.js";
import { readChange } from "../forms/reading.js";
import { keepDraft, readDraft } from "../page/drafts.js";

/** @param {GameState} state @returns {Typed} */
export function roundDraft(state) {
  const draft = readDraft(state.address);
  return usable(state, draft) ?? usable(state, nextDraft(draft)) ?? {};
}

/** What is left of a draft once its round is saved. @param {Typed} draft @returns {Typed} */
export const nextDraft = ({ next = "{}" }) => JSON.parse(next);

/** The stored draft, if it follows a round that is undone. @param {GameState} state */
export function waitingDraft({ address, history }) {
  const draft = readDraft(address);
  const count = roundIds(history.game).length;
  return [draft, nextDraft(draft)].find(({ rounds }) => Number(rounds) > count);
}

/** @param {GameState} state @param {Typed} draft */
function usable(state, draft) {
  const { log, game } = state.history;
  if (!draft.change) return undefined;
  if (!isStale(state, draft)) return draft;
  // Joins and adjustments come between rounds, and an undone round comes back under a new id.
  const [follows, ids] = [loggedId(log, draft.follows), roundIds(game)];
  const isNext = game.entries.has(follows)
    ? follows === ids.at(-1)
    : `${ids.length}` === draft.rounds;
  if (isNext || !(follows || ids.length)) return { ...draft, ...position(game) };
  // Another phone has saved a round. An open keypad stays up, unless it holds that very round
  // and no key has been pressed since (`overtaken`).
  return draft.caller && (draft.overtaken || !isSaved(state.history, draft)) ? draft : undefined;
}

/** @param {GameState} state @param {Typed} draft */
export const isStale = ({ history: { log, game } }, draft) =>
  loggedId(log, JSON.parse(draft.change).target) !== lastEntry(game);

/** @param {GameState} state @param {Typed} typed @param {string | null} [focused] A field's name. */
export function beginRound(state, typed, focused) {
  const { last_caller, current, started, ...kept } = roundDraft(state);
  const resumed = last_caller === typed.caller;
  // If the wrong caller was tapped, the hand typed for them was probably the real caller's.
  if (!resumed && !kept[`hand-${typed.caller}`]) delete kept[`hand-${last_caller}`];
  /** @type {Typed} */
  const draft = { ...position(state.history.game), ...undoneHands(state.view), ...kept, ...typed };
  const waiting = waitingDraft(state);
  if (waiting) draft.next = JSON.stringify(waiting);
  const order = handOrder(state, { caller: draft.caller });
  const fields = Object.entries(draft).filter(
    ([name]) => !name.startsWith("hand-") || order.includes(name),
  );
  const cursor = resumed
    ? { current, started }
    : { current: focused ?? "", started: order.includes(focused ?? "") ? "1" : "" };
  keepDraft(state.address, { ...Object.fromEntries(fields), ...cursor, tapped: "", form: "round" });
}

/** The hands' field names, round the table from the caller. @param {GameState} state @param {Typed} draft */
export function handOrder({ view: { game, board } }, draft) {
  const caller = Number(draft.caller);
  const playing = [...stillIn(board), caller];
  return clockwise(game.seats, game.seats.includes(caller) ? caller : game.seats[0])
    .filter((player) => playing.includes(player) || draft[`hand-${player}`])
    .map((player) => `hand-${player}`);
}

/** Where a round begun now stands in the game. @param {Game} game */
const position = (game) => ({
  change: JSON.stringify({ kind: "add", target: lastEntry(game) }),
  follows: roundIds(game).at(-1) ?? "",
  rounds: `${roundIds(game).length}`,
});

/** The ids of rounds, and of stops, which also make a draft out of date. @param {Game} game */
const roundIds = ({ entries }) =>
  [...entries].filter(([, { kind }]) => kind === "round" || kind === "stop").map(([id]) => id);

/** If a change repeated another phone's, the id of that one.
 * @param {Change[]} log @param {string} id */
const loggedId = (log, id) => log.find((change) => change.id === id)?.same_as || id;

/** Whether another phone has since saved this very round. @param {GameHistory} history @param {Typed} draft */
function isSaved({ log, game }, draft) {
  const mine = attempt(() => readChange(draft, game));
  if (mine instanceof RefusedError || mine.kind !== "add") return false;
  const since = log.slice(log.findIndex(({ id }) => id === loggedId(log, mine.target)) + 1);
  return since.some((change) => change.kind === "add" && same(change.value, mine.value));
}

/** A round that was just undone fills the keypad, ready to be corrected. @param {GameState["view"]} view @returns {Typed} */
function undoneHands({ undone }) {
  if (undone?.kind !== "add" || undone.value.kind !== "round") return {};
  const { hands, false_call } = undone.value;
  const fields = Object.entries(hands).map(([player, hand]) => [`hand-${player}`, `${hand}`]);
  return { ...Object.fromEntries(fields), false_call: false_call ? "on" : "" };
}
