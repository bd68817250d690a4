import { beingPlayed, nextGame } from "./current.js";
import { hasBegun } from "./digest.js";

const LATEST = 3;
export const TABLES_A_PAGE = 20;

/** @param {Table} table @param {string[]} hidden @param {number} now @returns {HomeTable} */
export function homeTable(table, hidden, now) {
  const shown = table.games.filter((game) => !hidden.includes(game.address)).reverse();
  const played = beingPlayed(table.games, now);
  const playing = played && shown.includes(played) ? played : null;
  const games = shown
    .filter((game) => game !== playing && hasBegun(game.digest))
    .sort((a, b) => Number(a.digest.over) - Number(b.digest.over));
  if (playing) games.unshift(playing);
  return {
    address: table.address,
    scoring: table.address.startsWith("/game/"),
    name: table.name,
    playing,
    next: nextGame(table),
    games: (games.length ? games : shown).slice(0, LATEST),
  };
}
