import { dayOf } from "../days.js";
import { unusual } from "../scoring/rules.js";
import { score } from "../scoring/scoreboard.js";
import { rematchNames } from "./rematch.js";

export const DIGEST_VERSION = 2;

/** @param {Game} game @returns {Digest} */
export function digest(game) {
  const board = score(game);
  const scores = board.lines.flatMap((line) => line.scores);
  const scored = new Set(scores.filter(isScored).map((each) => each.player));
  const played = board.standings.filter(
    (each) => each.status !== "left" || scored.has(each.player),
  );
  const seated = played.map((each) => each.player);
  /** @type {PlayerResult[]} */
  const players = played.map((each) => ({
    name: each.name,
    best: each.leads || board.winners.includes(each.player),
    place: 1 + played.filter((other) => other.rank < each.rank).length,
    rounds: 0,
    points: 0,
    calls: each.calls,
    held: each.calls - each.calls_lost,
    caught: [],
    behind: 0,
    total: each.total,
  }));
  for (const { scores, outcome } of board.lines) {
    const counted = scores.filter(isScored);
    const lowest = Math.min(...counted.map((each) => each.total));
    for (const each of counted) {
      const result = players[seated.indexOf(each.player)];
      result.rounds += 1;
      result.points += each.points;
      result.behind = Math.max(result.behind, each.total - lowest);
      if (outcome?.catchers.includes(each.player))
        result.caught.push(seated.indexOf(outcome.caller));
    }
  }
  const paper = board.lines.some((line) => line.carried);
  return {
    id: game.id,
    started: game.started,
    // Loading a time zone is slow, and a game's own page seldom needs its day.
    get day() {
      return dayOf(game);
    },
    zone: game.zone,
    updated: game.updated,
    timed: !game.day && !(paper && board.over && !board.rounds),
    over: board.over,
    result: board.winners.length > 0,
    rounds: board.rounds,
    paper,
    players,
    rules: unusual(game.rules),
    rematch: rematchNames(game, board),
  };
}

/** @param {Digest} game */
export const hasBegun = (game) => game.rounds > 0 || game.over;

/** @param {Digest} game */
export const isOnPaper = (game) =>
  game.paper && game.over && !game.rounds && game.rules.ending === "open";

/** @param {Digest} game */
export const counts = (game) => game.over && game.result && (game.rounds > 0 || game.paper);

/** @param {Score} score */
const isScored = ({ state }) => state === "scored";
