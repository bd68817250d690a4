// The hand counter: tap a card to add it to the hand, and again there to take it out.

import { find, inputs, on } from "./dom.js";

on("click", ".counter button", (/** @type {HTMLElement} */ card) => {
  const counter = /** @type {HTMLElement} */ (card.closest(".counter"));
  const hand = find(".hand", counter);
  if (hand.contains(card)) {
    card.remove();
    find(".pack button", counter).focus({ preventScroll: true });
  } else if (hand.children.length < Number(counter.dataset.size)) {
    hand.append(card.cloneNode(true));
  }
  count(counter);
});

/** @param {HTMLElement} counter */
function count(counter) {
  const cards = inputs(counter, ".hand button");
  const worth = cards.reduce((sum, card) => sum + Number(card.value), 0);
  const mayCall = worth <= Number(counter.dataset.callAt);
  find("output", counter).textContent = `${worth}`;
  find("[data-verdict=yes]", counter).hidden = !cards.length || !mayCall;
  find("[data-verdict=no]", counter).hidden = mayCall;
}
