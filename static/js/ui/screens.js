// Which module runs a screen. A screen of plain forms and links needs none of its own.

import { isScoring } from "../offline/copies.js";
import { keepDraft, readDraft } from "./drafts.js";
import { beginRound, roundDraft } from "./round-draft.js";
import { formsScreen } from "./screens/forms.js";
import { keypadScreen } from "./screens/keypad.js";
import { newGameDraft, newGameScreen } from "./screens/new-game.js";
import { partingScreen } from "./screens/parting.js";
import { playScreen } from "./screens/play.js";
import { gameState } from "./state.js";

/** @param {Place} place @param {GameState | undefined} state @returns {StartScreen | undefined} */
export function screenFor({ name, watchers }, state) {
  if (name === "new") return newGameScreen;
  if (!state || !(watchers || isScoring(state.address))) return undefined;
  if (state.blocked && name !== "sheet") return partingScreen;
  if (name !== "play") return formsScreen;
  return roundDraft(state).caller ? keypadScreen : playScreen;
}

/** On a slow network, the served page is in use before its scripts arrive.
 * @param {Place} place @param {Typed} typed */
export function keepEarlyTyping({ name, values }, typed) {
  if (!Object.keys(typed).length) return;
  const path = location.pathname;
  if (name === "new") return keepDraft(path, { ...newGameDraft(), ...typed });
  if (name !== "play") return keepDraft(path, { ...readDraft(path), ...typed });
  const state = gameState(values.address);
  if (state) beginRound(state, typed, document.activeElement?.getAttribute("name"));
}
