// The phone's key-value store. No call waits: a write is in localStorage when it returns, and in
// IndexedDB, which flushes to disk, soon after. Wherever a key is read from, its latest write wins.

import { transact } from "./indexed-db.js";

const PREFIX = "yaniv:";
const DAY = 24 * 3600 * 1000;

/** A removed key keeps an empty record for a day, so that no older copy revives it.
 * @type {Map<string, StoredRecord>} */
const records = new Map();
/** The keys whose last write is in this page's memory alone. @type {Set<string>} */
const unpersisted = new Set();
const changes = new EventTarget();
/** @type {Promise<void> | undefined} */
let loading;

/** @param {string} key @returns {any} */
export const get = (key) => records.get(key)?.value;

/** @param {string} prefix */
export const keys = (prefix) =>
  [...records.keys()].filter((key) => key.startsWith(prefix) && get(key) !== undefined);

/** @param {string} key @param {unknown} value
 * @param {{mirror?: boolean}} options A big value is not mirrored in localStorage, which is small. */
export function set(key, value, { mirror = true } = {}) {
  const record = { key, value, at: Math.max(Date.now(), (records.get(key)?.at ?? 0) + 1) };
  records.set(key, record);
  if (mirror && writeLocally(record)) unpersisted.delete(key);
  else unpersisted.add(key);
  transact("readwrite", (store) => store.put(record)).then(
    () => records.get(key) === record && unpersisted.delete(key) && notifyChange(),
    () => {},
  );
  notifyChange();
}

/** Changes a value for this page alone. A later write still wins, wherever it is read from.
 * @param {string} key @param {unknown} value */
export function setInMemory(key, value) {
  records.set(key, { key, value, at: records.get(key)?.at ?? 0 });
}

/** @param {string} key */
export const remove = (key) => get(key) === undefined || set(key, undefined);

/** Whether all the values under this prefix would outlive the page. @param {string} prefix */
export const isPersisted = (prefix) =>
  ![...unpersisted].some((key) => key.startsWith(prefix) && get(key));

/** After a write by this tab or another. @param {() => void} listener @param {AbortSignal} [signal] */
export const onChange = (listener, signal) =>
  changes.addEventListener("change", listener, { signal });

export const notifyChange = () => changes.dispatchEvent(new Event("change"));

/** Reads localStorage at once, and resolves when IndexedDB has been read too, or has failed. */
export function loaded() {
  if (loading) return loading;
  window.addEventListener("storage", ({ key }) => {
    if (key) readLocally(key);
    notifyChange();
  });
  // A page that was frozen or in the background has missed those events.
  window.addEventListener("pageshow", ({ persisted }) => persisted && load());
  document.addEventListener("visibilitychange", () => document.hidden || load());
  loading = load();
  return loading;
}

async function load() {
  withLocalStorage((storage) => Object.keys(storage).map(readLocally));
  notifyChange();
  const stored = await transact("readonly", (store) => store.getAll()).catch(() => []);
  if (stored.filter(keepIfNewer).length) notifyChange();
  for (const { key, value, at } of records.values()) {
    if (value !== undefined || at > Date.now() - DAY) continue;
    transact("readwrite", (store) => store.delete(key)).then(
      () => get(key) ?? withLocalStorage((storage) => storage.removeItem(PREFIX + key)),
      () => {},
    );
  }
}

/** @param {StoredRecord | null} record */
function keepIfNewer(record) {
  return (
    record && record.at > (records.get(record.key)?.at ?? 0) && records.set(record.key, record)
  );
}

/** @param {string} name */
function readLocally(name) {
  if (name.startsWith(PREFIX))
    withLocalStorage((storage) => keepIfNewer(JSON.parse(`${storage.getItem(name)}`)));
}

/** @param {StoredRecord} record */
const writeLocally = (record) =>
  withLocalStorage((storage) => storage.setItem(PREFIX + record.key, JSON.stringify(record)));

/** False if localStorage is full or blocked. @param {(storage: Storage) => unknown} work */
export function withLocalStorage(work) {
  try {
    work(localStorage);
    return true;
  } catch {
    return false;
  }
}
