import { same } from "./game.js";

/** @param {Scoreboard} before @param {Scoreboard} after */
export function consequences(before, after) {
  const numbers = new Map(before.lines.map((line) => [line.id, line.number]));
  /** @param {Scoreboard} board @param {Scoreboard} other @param {string} prefix */
  function onlyIn(board, other, prefix) {
    const shared = events(other);
    return events(board)
      .filter((event) => !shared.some((each) => same(each, event)))
      .map(({ kind, player, id }) => ({
        kind: prefix + kind,
        players: [player],
        round: numbers.get(id) ?? 0,
      }));
  }
  const found = [...onlyIn(before, after, "no_"), ...onlyIn(after, before, "")];
  found.sort((a, b) => a.round - b.round);
  /** @param {string} kind @param {number[]} players */
  const add = (kind, players = []) => found.push({ kind, players, round: 0 });
  if (after.over && !same(after.winners, before.winners)) add("winners", after.winners);
  if (satOut(after) > satOut(before)) add("sat_out");
  if (struck(after) > struck(before)) add("struck");
  if (before.over && !after.over) add("reopened");
  return found;
}

/** @param {Scoreboard} board */
function events(board) {
  return board.lines.flatMap(({ id, scores }) =>
    scores
      .filter((each) => each.out || each.reduced)
      .map(({ out, player }) => ({ kind: out ? "out" : "reduction", player, id })),
  );
}

/** @param {Scoreboard} board */
const struck = (board) => board.lines.filter((line) => line.outcome && !line.counted).length;

/** @param {Scoreboard} board */
const satOut = (board) =>
  board.lines.flatMap((line) => line.scores).filter((each) => each.state === "sat_out").length;
