const LATEST = 3;

/** @param {Table} table @returns {Card} */
export function card({ name, removed, games }) {
  const newest = [...games].reverse();
  const playing = newest.filter((game) => !game.digest.over);
  const over = newest.filter((game) => game.digest.over);
  const scoring = newest[0].address.startsWith("/game/");
  return {
    scoring,
    name,
    removed,
    current: newest[0],
    games: [...playing, ...over].slice(0, LATEST),
  };
}
