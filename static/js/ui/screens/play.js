// Between rounds: the standings or the result, and the tap on a caller that opens the keypad.

import { listening } from "../dom.js";
import { beginRound } from "../round-draft.js";
import { formsScreen } from "./forms.js";

/** @type {StartScreen} */
export function playScreen(router, place, signal) {
  const on = listening(router.root, signal);
  const path = location.pathname;

  /** @param {string} caller @param {Typed} typed */
  function call(caller, typed = {}) {
    // An entry in the history, for the phone's Back button to close the keypad rather than the game.
    if (!history.state) history.pushState("keypad", "");
    beginRound(/** @type {GameState} */ (router.state), { ...typed, caller });
  }

  // Arrow keys "click" each radio that they pass, which is not yet a choice.
  let browsing = false;
  on("click", "#round [name=caller]", ({ value }) => browsing || call(value));
  on("keyup", "#round", () => {
    browsing = false;
  });
  on("keydown", "#round [name=caller]", ({ value }, /** @type {KeyboardEvent} */ event) => {
    browsing = event.key.startsWith("Arrow");
    if (!/^(Enter| )$/.test(event.key)) return;
    event.preventDefault();
    call(value);
  });

  // Once the keypad has closed, its entry is one step too many.
  if (history.state) {
    addEventListener(
      "popstate",
      () => location.pathname === path && !history.state && history.back(),
      { signal },
    );
  }

  return formsScreen(router, place, signal);
}
