import { isDay } from "../days.js";
import { nameProblems, playerProblems } from "../input/typed.js";
import { problem } from "../problems.js";
import {
  fits,
  MAX_ENTRIES,
  MAX_NOTE,
  MAX_PLAYERS,
  MAX_POINTS,
  playersOf,
  same,
} from "../scoring/game.js";
import { highestHand, highestTotal, isOut } from "../scoring/rules.js";
import { Scorekeeper, score } from "../scoring/scoreboard.js";
import { begin, settled } from "./history.js";
import { LONG_NOTE, MANY_PLAYERS } from "./limits.js";

export const MALFORMED = [problem("malformed")];
const GAME_FULL = [problem("game_full", "", "", MAX_ENTRIES)];

/** @param {Create} create */
export function checkCreate(create) {
  const game = begin(create);
  return game.day && !isDay(game.day) ? MALFORMED : checkWhole(game);
}

/** @param {Game} game @param {Change} change @param {Scorekeeper} [keeper] @returns {Problem[]} */
export function check(game, change, keeper) {
  if (change.kind === "add") return checkNew(keeper ?? new Scorekeeper(game), change);
  if (change.kind === "settle") return checkSheet(game, change.value);
  if (change.kind === "correct" && change.value) {
    return checkCorrection(game, change.target, change.value);
  }
  if (change.kind === "redate" && !isDay(change.value)) return MALFORMED;
  if (change.kind === "rename") {
    const others = game.seats.filter((player) => player !== change.target);
    const names = others.map((player) => game.names[player]);
    return nameProblems(change.value, names, `name-${change.target}`, true);
  }
  if (change.kind === "reseat" && !same([...change.value].sort(), [...game.seats].sort())) {
    return MALFORMED;
  }
  return [];
}

/** @param {Entry} entry */
function isPlayable(entry) {
  if (entry.kind === "adjust") return !adjustmentProblems(entry).length;
  return entry.kind !== "round" || (entry.caller in entry.hands && playersOf(entry).length > 1);
}

/** @param {Adjust} adjust */
function adjustmentProblems({ points, note }) {
  if (!points) return [problem("points", "points", "", MAX_POINTS)];
  return [...note].length > MAX_NOTE ? LONG_NOTE : [];
}

/** @param {Game} game */
function checkWhole({ names, seats, entries }) {
  for (const entry of entries.values()) {
    if (!isPlayable(entry) || !playersOf(entry).every((each) => each in names)) return MALFORMED;
  }
  if (!fits([...entries.values()])) return GAME_FULL;
  const fields = seats.map((player) => [`players-${player}`, names[player]]);
  return playerProblems(Object.fromEntries(fields), true);
}

/** @param {Game} game @param {Sheet} sheet */
function checkSheet(game, sheet) {
  const next = settled(game, sheet);
  const whole = next.entries.size === sheet.keep + sheet.entries.length;
  const seated = same(next.seats.map(String).sort(), Object.keys(next.names).sort());
  return whole && seated ? checkWhole(next) : MALFORMED;
}

/** @param {Scorekeeper} keeper @param {Add} add */
function checkNew(keeper, { value: entry, redoes }) {
  const { game } = keeper;
  const playing = keeper.playing();
  if (keeper.over) return [problem("game_over")];
  if (entry.kind === "stop") return [];
  if (game.entries.size >= MAX_ENTRIES) return GAME_FULL;
  if (entry.kind === "round" && redoes) {
    return isPlayable(entry) && playersOf(entry).every((each) => each in game.names)
      ? []
      : MALFORMED;
  }
  if (entry.kind === "round") return checkRound(game, entry, null, playing, playing);
  if (entry.kind === "join") {
    const problems = checkJoin(game, entry, playing);
    return problems.length ? problems : checkReturn(keeper, entry);
  }
  if (!playing.includes(entry.player)) return [notIn(game, entry.player, "")];
  return entry.kind === "adjust" ? adjustmentProblems(entry) : [];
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
  if (entry.kind === "adjust" && line?.entry.kind === "adjust") {
    return entry.player === line.entry.player ? adjustmentProblems(entry) : MALFORMED;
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
  if (!isPlayable(played)) return [problem("one_hand")];
  const unchanged =
    old?.caller === caller && old.hands[caller] === hands[caller] && !old.false_call;
  if (!unchanged && hands[caller] > rules.call_at && !false_call) {
    return [problem("high_call", "false_call", names[caller], rules.call_at)];
  }
  return [];
}

/** @param {Game} game @param {Join} join @param {number[]} playing */
function checkJoin(game, join, playing) {
  if (playing.includes(join.player)) return [problem("already_in", "", game.names[join.player])];
  if (join.player in game.names) return join.name ? MALFORMED : checkTotal(game, join);
  if (game.seats.length >= MAX_PLAYERS) return MANY_PLAYERS;
  const problems = nameProblems(join.name, Object.values(game.names), "name", true);
  return problems.length ? problems : checkTotal(game, join);
}

/** @param {Game} game @param {Join} join */
function checkTotal(game, { player, name, total }) {
  const most = highestTotal(game.rules);
  return (total ?? 0) > most
    ? [problem("total", `total-${player}`, game.names[player] ?? name, most)]
    : [];
}

/** @param {Scorekeeper} keeper @param {Join} join */
function checkReturn({ game: { rules }, standings }, { player, total }) {
  const standing = standings[player];
  if (typeof total === "number" || !standing || !isOut(rules, standing.total)) return [];
  return [problem("total", `total-${player}`, standing.name, highestTotal(rules))];
}

/** @param {Game} game @param {number} player @param {string} field */
function notIn(game, player, field) {
  return problem(player in game.names ? "not_in" : "unknown_player", field, game.names[player]);
}
