import { MAX_ENTRIES, MAX_PLAYERS, playersOf, same } from "./game.js";
import { problem } from "./problems.js";
import { highestHand, highestTotal } from "./rules.js";
import { score, stillIn } from "./scoreboard.js";
import { nameProblems } from "./typed.js";

const MALFORMED = [problem("malformed")];

/** @param {Game} game @param {Change} change @returns {Problem[]} */
export function check(game, change) {
  if (change.kind === "add") return checkNew(game, change.value);
  if (change.kind === "correct" && change.value) {
    return checkCorrection(game, change.target, change.value);
  }
  if (change.kind === "rename") {
    const others = game.seats.filter((player) => player !== change.target);
    const names = others.map((player) => game.names[player]);
    return nameProblems(change.value, names, `name-${change.target}`);
  }
  if (change.kind === "reseat" && !same([...change.value].sort(), [...game.seats].sort())) {
    return MALFORMED;
  }
  return [];
}

/** @param {Game} game @param {Entry} entry */
function checkNew(game, entry) {
  const board = score(game);
  const playing = stillIn(board);
  if (board.over) return [problem("game_over")];
  if (game.entries.size >= MAX_ENTRIES) return [problem("game_full", "", "", MAX_ENTRIES)];
  if (entry.kind === "stop") return [];
  if (entry.kind === "round") return checkRound(game, entry, null, playing, playing);
  if (entry.kind === "join") return checkJoin(game, entry, playing);
  return playing.includes(entry.player) ? [] : [notIn(game, entry.player, "")];
}

/** @param {Game} game @param {string} id @param {Entry} entry */
function checkCorrection(game, id, entry) {
  const line = score(game).lines.find((each) => each.id === id);
  if (entry.kind === "round" && line?.entry.kind === "round") {
    const present = line.scores.filter((each) => each.state !== "absent");
    const players = present.map((each) => each.player);
    return checkRound(game, entry, line.entry, players, [entry.caller]);
  }
  if (entry.kind === "join" && line?.entry.kind === "join" && entry.player === line.entry.player) {
    return checkTotal(game, entry);
  }
  return MALFORMED;
}

/**
 * @param {Game} game @param {Round} played @param {Round | null} old
 * @param {number[]} allowed @param {number[]} required
 */
function checkRound(game, played, old, allowed, required) {
  const { rules, names } = game;
  const { hands, caller, false_call } = played;
  if (!allowed.includes(caller)) return [notIn(game, caller, "caller")];
  const problems = [];
  for (const player of [...new Set([...playersOf(played), ...required])].sort((a, b) => a - b)) {
    const field = `hand-${player}`;
    if (!allowed.includes(player)) problems.push(notIn(game, player, field));
    else if (!(player in hands)) problems.push(problem("hand_blank", field, names[player]));
    else if (hands[player] > Math.max(highestHand(rules), old?.hands[player] ?? 0)) {
      problems.push(problem("hand_out_of_range", field, names[player], highestHand(rules)));
    }
  }
  if (problems.length) return problems;
  if (playersOf(played).length < 2) return [problem("one_hand")];
  const stood = old?.caller === caller && old.hands[caller] === hands[caller] && !old.false_call;
  if (!stood && hands[caller] > rules.call_at && !false_call) {
    return [problem("high_call", "false_call", names[caller], rules.call_at)];
  }
  return [];
}

/** @param {Game} game @param {Join} join @param {number[]} playing */
function checkJoin(game, join, playing) {
  if (playing.includes(join.player)) return [problem("already_in", "", game.names[join.player])];
  if (join.player in game.names) return join.name ? MALFORMED : checkTotal(game, join);
  if (game.seats.length >= MAX_PLAYERS) return [problem("many_players", "", "", MAX_PLAYERS)];
  const problems = nameProblems(join.name, Object.values(game.names), "name");
  return problems.length ? problems : checkTotal(game, join);
}

/** @param {Game} game @param {Join} join */
function checkTotal(game, { player, name, total }) {
  const most = highestTotal(game.rules);
  return total > most
    ? [problem("total", `total-${player}`, game.names[player] ?? name, most)]
    : [];
}

/** @param {Game} game @param {number} player @param {string} field */
function notIn(game, player, field) {
  return problem(player in game.names ? "not_in" : "unknown_player", field, game.names[player]);
}
