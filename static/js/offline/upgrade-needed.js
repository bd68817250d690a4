// Tells whether `upgrade.js` has anything to do, so that most visits never load it.

import { get, keys, set, withLocalStorage } from "./storing/storage.js";

/** Call it once storage has been read. */
export async function isUpgradeNeeded() {
  let oldDrafts = false;
  withLocalStorage((storage) => {
    oldDrafts = Object.keys(storage).some((name) => name.startsWith("draft:"));
  });
  const oldKeys = ["records", "listing:", "removed:"].some((prefix) => keys(prefix).length);
  const oldTables = keys("table:").some((key) => !("digest_version" in Object(get(key))));
  /** @type {(Change | undefined)[]} */
  const changes = [
    ...keys("log:").map((key) => get(key)[0]),
    ...keys("outbox:").map((key) => get(key).change),
  ];
  const oldLogs = changes.some((change) => change?.kind === "create" && !change.value.rules.jokers);
  const found = oldDrafts || oldKeys || oldTables || oldLogs || hasOldDeletions();
  return found || hasFirstDatabase().catch(() => false);
}

/** Games that an older release marked as deleted. `false` is stored once none is left to check. */
function hasOldDeletions() {
  if (get("old-deletions") === false) return false;
  const found = keys("game:").some((key) => get(key).gone === "deleted");
  if (!found) set("old-deletions", false);
  return found;
}

/** Release 1.0 had a database of its own. `false` is stored once it is absent or finished with. */
async function hasFirstDatabase() {
  if (get("first-database") === false) return false;
  const databases = await indexedDB.databases?.();
  if (!databases || databases.some(({ name }) => name === "yaniv")) return true;
  set("first-database", false);
  return false;
}
