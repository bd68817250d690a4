// What is half typed, kept at each key. Unlike IndexedDB, localStorage writes before a tab can close.

import { lastEntry } from "../core/game.js";
import { attempt, RefusedError } from "../core/problems.js";
import { admit } from "../core/referee.js";
import { find, typedIn } from "./dom.js";
import { readChange } from "./forms.js";

/** On a slow phone, a round may be begun in the server's drawing. */
const servedRound = /** @type {HTMLFormElement | null} */ (find("#round"));
/** @type {Map<string, Typed | undefined>} */
const unstored = new Map();

/** @param {string} page @returns {Typed | undefined} */
export function readDraft(page) {
  if (unstored.has(page)) return unstored.get(page);
  try {
    return JSON.parse(localStorage.getItem(`draft:${page}`) ?? "");
  } catch {
    return undefined;
  }
}

/** @param {string} page @param {Typed} [typed] Nothing clears the draft. */
export function keepDraft(page, typed) {
  try {
    if (typed) localStorage.setItem(`draft:${page}`, JSON.stringify(typed));
    else localStorage.removeItem(`draft:${page}`);
    unstored.delete(page);
  } catch {
    unstored.set(page, typed);
  }
}

/** @param {Copy} copy @param {GameHistory} history @returns {Typed} */
export function roundDraft({ address, queue }, { game, log }) {
  const draft = readDraft(address);
  if (!draft) {
    // Only its keys: the served form knows nothing of the rounds that wait on this phone.
    const { change: _, ...keys } = servedRound?.isConnected ? typedIn(servedRound) : { change: "" };
    return keys;
  }
  if (JSON.parse(draft.change).target === lastEntry(game)) return draft;
  // The game has moved on. The draft is spent if it was abandoned, or is the very round now saved.
  const saved = attempt(() => admit(log, readChange(draft, game)));
  if (draft.caller && saved instanceof RefusedError) return draft;
  if (!queue.length) keepDraft(address);
  return {};
}
