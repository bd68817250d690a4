import { hasBegun, isOnPaper } from "./digest.js";
import { evenings, TONIGHT } from "./evenings.js";
import { keptNames } from "./rematch.js";

/** @param {ListedGame[]} games */
export const current = (games) => latest(withoutLatePaper(games));

/** @param {ListedGame[]} games */
export function followed(games) {
  const game = current(games);
  if (hasBegun(game.digest)) return game;
  const last = games.filter(hasRounds).pop() ?? game;
  return last.digest.over && (last.digest.updated ?? 0) > game.digest.started ? last : game;
}

/** @param {ListedGame[]} games @param {number} now */
export function beingPlayed(games, now) {
  const game = current(games);
  const leftEmpty = games.length > 1 && !hasRounds(game) && now - game.digest.started > TONIGHT;
  return game.digest.over || leftEmpty ? null : game;
}

/** @param {Table} table @param {number} now */
export const destination = ({ address, games }, now) =>
  beingPlayed(games, now)?.address ?? `${address}/table`;

/** @param {Table} table @returns {NextGame} */
export function nextGame(table) {
  const games = withoutLatePaper(table.games);
  const last = games.filter((game) => hasBegun(game.digest)).pop();
  const after = last ?? games[games.length - 1];
  const { rematch } = (games.filter(hasRounds).pop() ?? after).digest;
  return {
    after: after.address,
    names: keptNames(rematch, table.merges),
    rules: usualRules(games),
  };
}

/** @param {ListedGame[]} games */
export function usualRules(games) {
  const inApp = games.filter((game) => !isOnPaper(game.digest));
  return (inApp.filter(hasRounds).pop() ?? inApp.pop())?.digest.rules ?? {};
}

/** @param {ListedGame[]} games */
function latest(games) {
  const played = evenings(games).pop()?.filter(hasRounds).pop();
  return played && !played.digest.over ? played : games[games.length - 1];
}

/** @param {ListedGame[]} games */
function withoutLatePaper(games) {
  let end = games.length;
  while (end && isOnPaper(games[end - 1].digest)) end -= 1;
  const earlier = games.slice(0, end);
  return end && end < games.length && !latest(earlier).digest.over ? earlier : games;
}

/** @param {ListedGame} game */
const hasRounds = (game) => game.digest.rounds > 0;
