import { check } from "./checks.js";
import { lastEntry, same } from "./game.js";
import { replay } from "./history.js";
import { problem, RefusedError, refuse } from "./problems.js";
import { STANDARD } from "./rules.js";
import { nameProblems } from "./typed.js";

/** @param {Change[]} log @param {Change} offered @returns {Change[]} */
export function admit(log, offered) {
  const ids = new Map(log.map((known) => [known.id, known.same_as || known.id]));
  if (ids.has(offered.id)) return log;
  if (offered.kind === "create") return log.length ? log : [offered];

  const { same_as: _, ...change } = offered;
  if (change.kind === "add" || change.kind === "correct") {
    change.target = ids.get(change.target) ?? change.target;
  }
  if (change.kind === "amend") {
    // It may have been queued before some rule existed.
    change.was = { ...STANDARD, ...change.was };
    change.value = { ...STANDARD, ...change.value };
  }
  const history = replay(log);
  const same_as = repeats(history, change);
  if (same_as) return [...log, { ...change, same_as }];
  refuse(check(history.game, change));
  return [...log, change];
}

/** @param {GameHistory} history @param {Exclude<Change, Create>} mine */
function repeats({ game, standing }, mine) {
  const { id } = mine;
  if (mine.kind === "add") return repeatsEntry(game, mine);
  if (mine.kind === "undo") {
    const place = standing.findIndex((change) => change.id === mine.target);
    if (place < 1) return id;
    if (place < standing.length - 1) throw conflict({ mine });
    return "";
  }

  const theirs = standingValue(game, mine);
  if (same(theirs, mine.value)) return id;
  if (same(theirs, mine.was)) return "";
  if (theirs) {
    throw conflict({ mine, theirs, instead: /** @type {Change} */ ({ ...mine, was: theirs }) });
  }
  if (mine.kind !== "correct" || mine.value?.kind !== "round") throw conflict({ mine });
  throw conflict({
    mine,
    afterwards: { kind: "add", id, target: lastEntry(game), value: mine.value },
  });
}

/** @param {Game} game @param {Add} mine */
function repeatsEntry(game, mine) {
  const { id, target } = mine;
  if (target === lastEntry(game)) return "";
  const order = ["", ...game.entries.keys()];
  const their_id = order.includes(target) ? order[order.indexOf(target) + 1] : "";
  const theirs = game.entries.get(their_id);
  let { value } = mine;
  if (same(theirs, value)) return their_id;
  /** @type {Conflict} */
  const found = { mine, theirs, their_id };
  if (value.kind === "join" && value.name) {
    if (nameProblems(value.name, Object.values(game.names), "").length) throw conflict(found);
    value = { ...value, player: Math.max(Math.max(...game.seats) + 1, value.player) };
  }
  found.afterwards = { kind: "add", id, target: lastEntry(game), value };
  if (value.kind === "round" && theirs?.kind === "round") {
    found.instead = { kind: "correct", id, target: their_id, was: theirs, value };
  }
  throw conflict(found);
}

/** @param {Game} game @param {Correct | Amend | Rename | Reseat} change */
function standingValue(game, change) {
  if (change.kind === "correct") return game.entries.get(change.target);
  if (change.kind === "rename") return game.names[change.target];
  return change.kind === "amend" ? game.rules : game.seats;
}

/** @param {Conflict} found */
const conflict = (found) => new RefusedError([problem("conflict")], found);
