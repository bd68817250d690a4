// What was taken off this phone's list. The mark outlives the request that tells the server, since
// Back, a cached page or a late round would each list the game again.

import { get, keys, remove, set } from "./storage.js";
import { fetchTable, has, keptAt, tableAt } from "./tables.js";

const MARK = "removed:";

/** @returns {Removal[]} */
export const removals = () => keys(MARK).map((key) => get(key));

/** @param {Removal} removal */
export const mark = (removal) => set(MARK + removal.address, removal);

/** @param {Removal} removal */
export const unmark = (removal) => remove(MARK + removal.address);

/** Whether this page was reached by a link, and not by Back or a reload. */
export const isFreshVisit = () =>
  Reflect.get(performance.getEntriesByType("navigation")[0] ?? {}, "type") === "navigate";

/** Following a game's link puts it back on the list, and its table too. @param {string} address */
export async function opened(address) {
  if (!isFreshVisit()) return;
  remove(MARK + address);
  const tables = removals().filter((each) => each.table);
  if (tables.length && !keptAt(address)) await fetchTable(address).catch(() => {});
  for (const each of tables) if (has(tableAt(address)?.games ?? [], each.address)) unmark(each);
}
