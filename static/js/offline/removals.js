// What was taken off this phone's list. The mark outlives the request that tells the server, since
// Back, a cached page or a late round would each list the game again.

import { get, keys, remove } from "./storage.js";
import { has, tableAt } from "./tables.js";

export const MARK = "removed:";

/** @returns {Removal[]} */
export const removals = () => keys(MARK).map((key) => get(key));

/** Following a game's link puts it back on the list. Back and reload do not.
 * @param {string} address */
export function opened(address) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (visit?.type !== "navigate") return;
  for (const each of removals()) {
    const ofTable = each.table && has(tableAt(address)?.games ?? [], each.address);
    if (each.address === address || ofTable) remove(MARK + each.address);
  }
}
