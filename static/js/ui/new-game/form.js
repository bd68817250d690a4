// Turns the new-game form into a change, as scorer/web/new_game_form.py does.

import { phoneZone } from "../../core/days.js";
import { chosenRules, startingTotals } from "../../core/input/choosing.js";
import { onPaper, paperGame } from "../../core/input/paper.js";
import { playerProblems, tidy } from "../../core/input/typed.js";
import { refuse } from "../../core/problems.js";
import { numbered } from "../forms/reading.js";
import { randomId } from "../page/ids.js";

/** @param {Typed} typed @returns {Create} */
export function readNewGame(typed) {
  /** @type {[number, string][]} */
  const rows = numbered(typed, "players").map(([row, name]) => [row, tidy(name)]);
  const seated = rows.filter(([, name]) => name);
  const names = Object.fromEntries(seated.map(([row, name]) => [`players-${row}`, name]));
  const read = onPaper(typed) ? paperGame : gameToPlay;
  const { setup, problems } = read(typed, rows, Math.floor(Date.now() / 1000), phoneZone());
  refuse([...playerProblems(names, Boolean(typed.after) && !("table" in typed)), ...problems]);
  return { kind: "create", id: randomId(12), value: setup };
}

/** @param {Typed} typed @param {[number, string][]} rows @param {number} started */
function gameToPlay(typed, rows, started) {
  const { rules, problems: wrongRules } = chosenRules(typed);
  const { entries, problems: wrongTotals } = startingTotals(typed, rows, rules);
  const players = rows.map(([, name]) => name).filter(Boolean);
  return { setup: { rules, players, started, entries }, problems: [...wrongTotals, ...wrongRules] };
}
