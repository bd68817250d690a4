// This phone's copies of games: in IndexedDB or, failing that, in this page alone.

/** @type {Map<string, Copy>} */
const inMemory = new Map();
/** Those of them made while the stored copy could not be read. @type {Set<string>} */
const unread = new Set();
const tabs = new BroadcastChannel("games");

/** Fires "change" when any tab has changed a copy. */
export const store = new EventTarget();
tabs.onmessage = () => store.dispatchEvent(new Event("change"));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBTransactionMode} mode @param {(games: IDBObjectStore) => IDBRequest<T>} work */
async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("yaniv", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("games", { keyPath: "address" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
    setTimeout(reject, 5000); // Safari has been known to leave this unanswered.
  });
  try {
    const transaction = (await database).transaction("games", mode, { durability: "strict" });
    const request = work(transaction.objectStore("games"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch (error) {
    database = undefined; // iOS drops the connection of a page that slept.
    throw error;
  }
}

/** @param {string} address @returns {Promise<Copy>} */
export async function read(address) {
  const stored = await transact("readonly", (games) => games.get(address)).catch(() => null);
  return inMemory.get(address) ?? stored ?? blank(address);
}

/** Most recently used first. @returns {Promise<Copy[]>} */
export async function readAll() {
  const stored = await transact("readonly", (games) => games.getAll()).catch(() => []);
  const copies = [...stored.filter((copy) => !inMemory.has(copy.address)), ...inMemory.values()];
  return copies.filter(holdsGame).sort((a, b) => b.used - a.used);
}

/** Reads and writes in one transaction, so two tabs cannot overwrite each other.
 * @param {string} address @param {(copy: Copy) => Copy} revise */
export async function update(address, revise) {
  /** @type {Copy | undefined} */
  let copy;
  /** @param {IDBObjectStore} games */
  function write(games) {
    const reading = games.get(address);
    reading.onsuccess = () => {
      const [held, stored] = [inMemory.get(address), reading.result];
      if (unread.delete(address) && held && stored) {
        inMemory.set(address, absorb({ ...held, log: [...stored.log, ...stored.queue] }, held.log));
      }
      copy = revise(inMemory.get(address) ?? stored ?? blank(address));
      try {
        if (holdsGame(copy)) games.put(copy);
        else games.delete(address);
      } catch {
        games.transaction.abort();
      }
    };
    return reading;
  }
  try {
    if (!address.startsWith("/game/")) throw new Error("A watched game is not kept");
    await transact("readwrite", write).catch(() => transact("readwrite", write));
    inMemory.delete(address);
  } catch {
    if (!copy && isStored(address)) unread.add(address);
    inMemory.set(address, copy ?? revise(await read(address)));
  }
  tabs.postMessage(address);
  store.dispatchEvent(new Event("change"));
}

/** Takes the server's log. What it lacks, even if once confirmed, waits to be sent again.
 * @param {Copy} copy @param {Change[]} log @returns {Copy} */
export function absorb(copy, log) {
  const known = new Set(log.map((change) => change.id));
  const queue = [...copy.log, ...copy.queue].filter((change) => !known.has(change.id));
  return { address: copy.address, log, queue, used: copy.used };
}

/** @param {string} address */
export const forget = (address) => update(address, () => blank(address));

/** @param {string} address */
export const isStored = (address) => !inMemory.has(address);

/** @param {Copy} copy */
export const holdsGame = (copy) => copy.log.length + copy.queue.length > 0;

/** @param {string} address @returns {Copy} */
const blank = (address) => ({ address, log: [], queue: [], used: 0 });
