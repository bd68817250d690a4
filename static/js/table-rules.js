// Opens the rules with the table's own, when this phone knows them better than the page does.

import { progress } from "./offline/queue.js";
import { holdsGame, read } from "./offline/store.js";
import { fill, find } from "./ui/dom.js";
import { loadDrawings } from "./ui/drawings.js";

/** @param {string} address */
export async function showTable(address) {
  const copy = await read(address);
  const table = find("#table");
  if (!holdsGame(copy) || !(table.hidden || copy.queue.length)) return;
  const { rules } = progress(copy).history.game;
  const draw = await loadDrawings("rules");
  fill(table, draw.at_your_table(rules));
  table.hidden = false;
  find(".counter").outerHTML = `${draw.counter(rules)}`;
  if (!find(".bar .back"))
    find(".bar nav").insertAdjacentHTML("afterbegin", `${draw.back_link(address)}`);
}
