// Checks a change with the referee, and puts it in the outbox.

import { admit } from "../../core/log/referee.js";
import { attempt, RefusedError } from "../../core/problems.js";
import { sync } from "../../offline/sending/sync.js";
import { keepDiscarded } from "../../offline/storing/local-games.js";
import { enqueue } from "../../offline/storing/outbox.js";

/** Throws if what was typed is wrong. A conflict is saved, to be settled on its own screen.
 * @param {GameState} state @param {Change} change */
export function save({ address, local, history }, change) {
  const log = attempt(() => admit(history.log, change));
  if (log instanceof RefusedError && !log.conflict) throw log;
  // Undoing a settlement would lose the rounds that it added, so keep that version.
  const last = history.in_force.at(-1);
  if (change.kind === "undo" && last?.kind === "settle" && !last.totals)
    keepDiscarded(local, history.game);
  // Send the referee's copy, whose target is up to date.
  const [taken] = log instanceof RefusedError ? [change] : log.slice(history.log.length);
  if (!taken || taken.same_as) return;
  const at = Math.floor(Date.now() / 1000);
  const timed = taken.kind === "add" || taken.kind === "redate";
  enqueue(address, [timed ? { ...taken, at: taken.at ?? at } : taken]);
  requestAnimationFrame(() => setTimeout(sync, 0, address)); // Once the new totals are painted.
}
