// Enters a round's hands, each in turn, on the page's own keypad.

import { attempt, RefusedError } from "../../core/problems.js";
import { readChange } from "../forms/reading.js";
import { save } from "../forms/saving.js";
import { find, inputs, listening, typedIn } from "../page/dom.js";
import { formWith, keepDraft } from "../page/drafts.js";
import { isStale, nextDraft, roundDraft } from "./round-draft.js";
import { Typing } from "./typing.js";

/** @type {StartScreen} */
export function keypadScreen(router, _route, signal) {
  const on = listening(router.root, signal);
  const { draw, root } = router;
  const path = location.pathname;
  const state = () => /** @type {GameState} */ (router.state);
  const typing = () => new Typing(state(), roundDraft(state()));
  let triedToSave = false;
  let spoken = ""; // The field last typed in, which a screen reader announces.

  /** @param {(round: Typing) => unknown} act */
  function change(act) {
    if (!roundDraft(state()).caller) return; // Another tab has just saved it.
    const round = typing();
    triedToSave = false;
    if (isStale(state(), round.draft)) round.draft.overtaken = "1";
    act(round);
    keepDraft(path, round.draft);
  }

  /** The corner key is Next until the round is complete, and then Save. @param {Typing} round */
  function pressCorner(round) {
    if (!round.preview().saves) return round.moveOn();
    const refusal = attempt(() => save(state(), readChange(round.draft, round.game)));
    if (!(refusal instanceof RefusedError)) {
      round.draft = nextDraft(round.draft);
      return;
    }
    const { field } = refusal.problems[0];
    round.select(round.order.includes(field) ? field : round.order[0]);
    triedToSave = true;
  }

  /** @param {string} key */
  const press = (key) =>
    change((round) => {
      const hand = round.draft.current;
      if (key === "Enter") pressCorner(round);
      else if (key === "Backspace") round.erase();
      else if (key === "Escape") round.close();
      else {
        round.press(key);
        spoken = hand;
      }
    });

  on("click", "[data-key]", (button) => press(button.dataset.key));
  on("pointerdown", ".keypad", (_, event) => event.preventDefault());
  // Keys act on touchend: the browser's click comes later, and never if two thumbs overlap.
  on("touchend", ".keypad [data-key]", (key, /** @type {TouchEvent} */ event) => {
    if (!event.cancelable) return;
    event.preventDefault();
    const { clientX, clientY } = event.changedTouches[0];
    key.dispatchEvent(
      new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }),
    );
  });
  listening(document, signal)("keydown", "body", (_, /** @type {KeyboardEvent} */ event) => {
    const { key, repeat } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
    if (
      !/^(\d|Enter|Backspace|Escape)$/.test(key) ||
      (key === "Enter" && target.matches("button, a"))
    )
      return;
    event.preventDefault();
    if (!repeat) press(key);
  });

  /** @param {HTMLInputElement} hand */
  const pick = ({ name }) => change((round) => round.select(name));
  on("click", ".hands-typed li", (row) => pick(inputs(row, "input")[0]));
  on("focusin", "input.number:not(.current)", pick);
  on("input", "[name]", (field) =>
    change((round) => Object.assign(round.draft, { [field.name]: typedIn(field) })),
  );
  on("click", "[data-action=join-call]", () => change((round) => round.joinCall()));
  on("submit", "form", (_, event) => event.preventDefault());
  on("click", "[data-action=count]", async () => {
    const { countHand } = await router.loadExtras().catch(() => ({ countHand: undefined }));
    if (!countHand || signal.aborted || find("dialog")) return;
    const round = typing();
    const name = round.game.names[round.preview().current];
    const dialog = draw.counter_dialog(round.game.rules, name, round.isCallers);
    countHand(dialog, (hand) => change((round) => round.write(hand)), signal);
  });
  addEventListener(
    "popstate",
    () => location.pathname === path && !history.state && press("Escape"),
    { signal },
  );

  const showCurrent = () =>
    find(".current", root).closest("li")?.scrollIntoView({ block: "nearest" });
  addEventListener("resize", showCurrent, { signal });

  return {
    markup() {
      const [{ view }, round] = [state(), typing()];
      view.form = formWith({ typed: round.draft });
      return draw.keypad_screen(view, round.preview(triedToSave), spoken);
    },
    drawn() {
      // Do not take the focus from a button that a keyboard or a screen reader has moved to.
      if (!document.activeElement?.closest("button, a, dialog"))
        find(".current", root).focus({ preventScroll: true });
      showCurrent();
    },
  };
}
