import { clockwise, playersOf } from "./game.js";
import { addPoints, isOut } from "./rules.js";
import { scoreRound } from "./scoring.js";
import { lookAhead, rank } from "./standings.js";

/** @param {Game} game @returns {Scoreboard} */
export function score(game) {
  const { rules, seats } = game;
  const table = Object.fromEntries(seats.map((player) => [player, seated(game, player)]));
  /** @type {Line[]} */
  const lines = [];
  let rounds = 0;
  let over = false;
  let due = seats[0];
  const playing = () => clockwise(seats, due).filter((player) => table[player].status === "in");

  /** @param {Line} line @param {Round} played */
  function playRound(line, played) {
    const starter = playing()[0] ?? due;
    const outcome = scoreRound(rules, seats, played);
    line.outcome = outcome;
    line.scores = seats.map((player) => scorePlayer(player, played, outcome));
    if (over) return;
    rounds += 1;
    due = rules.starter === "winner" ? outcome.winner : clockwise(seats, starter)[1];
    over =
      playing().length < 2 ||
      (rules.ending === "rounds" && rounds >= rules.round_count) ||
      (rules.ending === "first_out" && line.scores.some((each) => each.out));
  }

  /** @param {number} player @param {Round} played @param {Outcome} outcome @returns {Score} */
  function scorePlayer(player, played, outcome) {
    const standing = table[player];
    const hand = played.hands[player] ?? null;
    const none = { player, hand, points: 0, before: 0, total: 0, reduced: false, out: false };
    if (over || standing.status !== "in") {
      return { ...none, state: hand === null ? "absent" : "struck" };
    }
    const before = standing.total;
    if (hand === null) return { ...none, state: "sat_out", before, total: before };

    const points = outcome.points[player];
    const total = addPoints(rules, before, points);
    standing.total = total;
    if (outcome.catchers.includes(player)) standing.assafs += 1;
    if (player === played.caller) {
      standing.calls += 1;
      if (outcome.kind !== "yaniv") standing.calls_lost += 1;
    }
    const out = isOut(rules, total);
    if (out) Object.assign(standing, { status: "out", gone_at: lines.length });
    const reduced = total < before + points;
    return { player, state: "scored", hand, points, before, total, reduced, out };
  }

  /** @param {Join | Leave} entry */
  function move(entry) {
    const standing = table[entry.player];
    if ((entry.kind === "join") === (standing.status === "in")) return false;
    if (entry.kind === "join") {
      Object.assign(standing, { status: "in", total: entry.total });
    } else {
      Object.assign(standing, { status: "left", gone_at: lines.length });
      over = playing().length < 2;
    }
    return true;
  }

  for (const [id, entry] of game.entries) {
    const number = (lines.at(-1)?.number ?? 0) + (entry.kind === "round" ? 1 : 0);
    /** @type {Line} */
    const line = { id, entry, number, counted: !over, outcome: null, scores: [] };
    lines.push(line);
    if (entry.kind === "round") playRound(line, entry);
    else if (entry.kind === "stop") over = true;
    else if (!over) line.counted = move(entry);
  }

  const standings = seats.map((each) => table[each]).filter((each) => each.status !== "expected");
  const ranking = rank(standings);
  const best = standings.filter((each) => each.rank === 1 && each.status !== "left");
  const order = over ? [] : playing();
  lookAhead(
    rules,
    order.map((player) => table[player]),
  );
  const winners = over ? best.map((each) => each.player) : [];
  const [starter, dealer] = [order[0] ?? null, order.at(-1) ?? null];
  return { standings, ranking, lines, rounds, over, winners, starter, dealer };
}

/** @param {Scoreboard} board */
export const stillIn = (board) =>
  board.standings.filter((each) => each.status === "in").map((each) => each.player);

/** @param {Game} game @param {number} player @returns {Standing} */
function seated(game, player) {
  const first = [...game.entries.values()].find((entry) => playersOf(entry).includes(player));
  return {
    player,
    name: game.names[player],
    status: first?.kind === "join" ? "expected" : "in",
    total: 0,
    gone_at: 0,
    rank: 0,
    leads: false,
    out_with: null,
    reduced_with: null,
    reduced_to: null,
    calls: 0,
    calls_lost: 0,
    assafs: 0,
  };
}
