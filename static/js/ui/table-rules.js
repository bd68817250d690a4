// Gives the rules page the table's own rules, when this phone knows them better than the page does.

import { holdsGame, readCopy } from "../offline/copies.js";
import { progress } from "../offline/progress.js";
import { find, inputs } from "./dom.js";
import { loadDrawings } from "./drawings.js";
import { patch } from "./patch.js";

/** @param {string} address */
export async function showTableRules(address) {
  const copy = readCopy(address);
  const table = find("#table");
  if (!holdsGame(copy) || !(table.hidden || copy.queue.length)) return;
  const { rules } = progress(copy).history.game;
  const draw = await loadDrawings("rules");
  patch(table, draw.at_your_table(rules));
  table.hidden = false;
  find(".counter").outerHTML = `${draw.counter(rules)}`;
  for (const sentence of inputs(document, "[data-macro]")) {
    sentence.outerHTML = `${draw[`${sentence.dataset.macro}`](rules)}`;
  }
  for (const example of inputs(document, "[data-tie]")) {
    example.hidden = example.dataset.tie !== rules.tie;
  }
  if (find(".bar .back")) return;
  find(".bar .language").insertAdjacentHTML("beforebegin", `${draw.back_link(address)}`);
}
