// A copy's game: the confirmed log, then the waiting changes up to the first that does not fit.

import { replay } from "../core/history.js";
import { withoutUndone } from "../core/my_version.js";
import { part } from "../core/parting.js";
import { admitAll } from "../core/referee.js";

/** @param {Copy} copy @returns {Progress} */
export function progress(copy) {
  const { log, queue, refused } = copy;
  // The server may refuse what the twin takes. If that is the game itself, it carries on here.
  const barred = log.length ? queue.findIndex(({ id }) => id === refused?.id) : -1;
  const taken = admitAll(log, barred < 0 ? queue : queue.slice(0, barred));
  const history = replay(taken.log);
  const first = taken.refused ? queue.indexOf(taken.refused.change) : barred;
  if (first < 0) return { history, spent: [] };

  const rest = queue.slice(first);
  const standing = withoutUndone(rest);
  if (!standing.includes(rest[0])) {
    // What does not fit was undone here since, so there is nothing to ask about it.
    const spent = rest.filter((change) => !standing.includes(change));
    const later = progress({ ...copy, queue: [...queue.slice(0, first), ...standing] });
    return { ...later, spent: [...spent, ...later.spent] };
  }
  const parting = part(history, standing, `${rest[0].id.slice(0, 16)}-${history.log.length}`);
  if (!parting.choices.length) return { history, spent: rest };
  const problems = taken.refused?.error.problems ?? refused?.problems ?? [];
  return { history, spent: [], blocked: { changes: rest, problems, parting } };
}
