import { counts } from "./digest.js";
import { MAX_NAMES } from "./table.js";

const EVENING_GAP = 6 * 3600;
export const TONIGHT = 12 * 3600;

/** @param {ListedGame[]} games */
export function evenings(games) {
  /** @type {ListedGame[][]} */
  const found = [];
  let [lastStart, hasUntimed] = [-Infinity, false];
  for (const game of games) {
    const { digest } = game;
    const sameDate = (hasUntimed || !digest.timed) && digest.day === found.at(-1)?.[0].digest.day;
    if (!sameDate && !(digest.timed && digest.started - lastStart <= EVENING_GAP)) {
      found.push([]);
      [lastStart, hasUntimed] = [-Infinity, false];
    }
    found[found.length - 1].push(game);
    if (digest.timed) lastStart = digest.started;
    else hasUntimed = true;
  }
  return found;
}

/** @param {ListedGame[]} games @param {People} person */
export function tally(games, person) {
  /** @type {Map<string, Wins>} */
  const found = new Map();
  for (const { digest } of games) {
    const winners = digest.players.filter((part) => part.best && counts(digest));
    for (const [key, name] of new Map(winners.map((part) => person(part.name)))) {
      const before = found.get(key) ?? { name, wins: 0 };
      found.set(key, { ...before, wins: before.wins + 1 });
    }
  }
  return [...found.values()].sort((a, b) => b.wins - a.wins).slice(0, MAX_NAMES);
}
