// Shows on the rows what the round being typed would do.

import { check } from "../core/checks.js";
import { lastEntry } from "../core/game.js";
import { attempt, RefusedError } from "../core/problems.js";
import { score } from "../core/scoreboard.js";
import { fill, find, inputs, typedIn } from "./dom.js";
import { readChange } from "./forms.js";

/**
 * @param {Drawings} draw @param {HTMLFormElement} form @param {Game} game
 * @param {HTMLInputElement} current @param {boolean} insisting Whether Save was refused.
 */
export function preview(draw, form, game, current, insisting) {
  const typed = typedIn(form);
  const stale = isStale(form, game);
  const callersField = `hand-${typed.caller}`;
  const high = Number(typed[callersField]) > game.rules.call_at;
  const box = inputs(form, "#false_call")[0];
  box.checked &&= high;
  find(".false-call", form).hidden = !high;

  const change = attempt(() => readChange(typedIn(form), game));
  let problem, line;
  if (change instanceof RefusedError) {
    problem = change.problems.find(({ kind }) => insisting || kind !== "hand_blank");
  } else if (!stale && change.kind === "add") {
    [problem] = check(game, change);
    const entries = new Map(game.entries).set("", change.value);
    if (!problem) line = score({ ...game, entries }).lines.pop();
  }

  for (const input of inputs(form, "input.number")) {
    const row = /** @type {HTMLElement} */ (input.parentElement);
    const each = line?.scores.find(({ player }) => input.name === `hand-${player}`);
    fill(find(".note", row), draw.preview_note(line, each, input.name === callersField));
    fill(find(".total", row), each ? draw.preview_total(line, each) : row.dataset.total);
    input.setAttribute("aria-invalid", `${problem?.field === input.name}`);
  }
  const verdict = find(".verdict", form);
  const prompt = current.getAttribute("aria-label");
  const calling = current.name === callersField && !current.value;
  fill(find("p", verdict), draw.preview_verdict(game, line, problem, stale, prompt, calling));
  verdict.classList.toggle("bad", Boolean(problem || (line && line.outcome?.kind !== "yaniv")));
}

/** @param {HTMLFormElement} form @param {Game} game */
export const isStale = (form, game) => JSON.parse(typedIn(form).change).target !== lastEntry(game);
