// Rounds that were entered in a finished game, but were meant for the one that the table is playing.

import { admitAll } from "../../core/log/referee.js";
import { lastEntry, renumbered } from "../../core/scoring/game.js";
import { isStored, localGame } from "../../offline/storing/local-games.js";
import { withOutbox } from "../../offline/storing/with-outbox.js";

/** The same rounds as changes to the current game, if that has the same players and takes them.
 * @param {GameState | undefined} state @returns {Change[] | undefined} */
export function forCurrentGame(state) {
  const current = localGame(state?.view.table?.current ?? "");
  if (!state?.blocked || current.address === state.address || !isStored(current)) return undefined;
  const { log, game } = withOutbox(current).history;
  // A rematch moves the seats, so players are matched by name.
  const numbers = Object.fromEntries(
    Object.entries(state.history.game.names).map(([player, name]) => [
      player,
      game.seats.find((each) => game.names[each] === name) ?? -1,
    ]),
  );
  /** @type {Change[]} */
  const moved = [];
  for (const change of state.blocked.changes) {
    if (change.kind !== "add" || change.value.kind !== "round") return undefined;
    const value = renumbered(change.value, numbers);
    moved.push({ ...change, target: moved.at(-1)?.id ?? lastEntry(game), value });
  }
  return admitAll(log, moved).refused ? undefined : moved;
}
