// What stands between a change and the outbox.

import { consequences, shifts } from "../core/consequences.js";
import { replay } from "../core/history.js";
import { attempt, RefusedError } from "../core/problems.js";
import { admit } from "../core/referee.js";
import { score } from "../core/scoreboard.js";
import { setAside } from "../offline/asides.js";
import { send } from "../offline/sync.js";

/** Throws what a person can mend on the spot. A conflict is kept, to be settled on its own screen.
 * @param {GameState} state @param {Change} change */
export function save({ address, copy, history }, change) {
  const log = attempt(() => admit(history.log, change));
  if (log instanceof RefusedError && !log.conflict) throw log;
  // Rounds that came in with a settlement are nowhere else.
  if (change.kind === "undo" && history.standing.at(-1)?.kind === "settle")
    setAside(copy, history.game);
  if (log instanceof RefusedError || !log.at(-1)?.same_as) send(address, change);
}

/** What a person should see before a change that rewrites the past, if anything.
 * @param {GameState} state @param {Change} change */
export function effects({ history, view }, change) {
  if (change.kind !== "correct" && change.kind !== "amend") return undefined;
  const log = attempt(() => admit(history.log, change));
  if (log instanceof RefusedError) return undefined;
  const after = score(replay(log).game);
  const [found, moved] = [consequences(view.board, after), shifts(view.board, after)];
  // A correction is meant to move totals; a rule may do so unawares.
  return found.length || (change.kind === "amend" && moved.length) ? { found, moved } : undefined;
}
