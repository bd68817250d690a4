// What is half typed, kept at each key. Unlike IndexedDB, localStorage writes before a tab can close.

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
