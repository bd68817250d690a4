// Any screen of plain forms: keeps what is typed, saves it, says what is wrong, and asks before
// the past is rewritten.

import { attempt, RefusedError } from "../../core/problems.js";
import { find, listening, submitted, typedIn } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";
import { readChange } from "../forms.js";
import { edited } from "../rule-fields.js";
import { effects, save } from "../saving.js";
import { startGame } from "../starting.js";
import { formWith } from "../state.js";

/** These leave the players' screen up, since one often follows another. */
const IN_PLACE = ["rename", "reseat"];

/** @type {StartScreen} */
export function formsScreen(router, place, signal) {
  const { draw } = router;
  const path = location.pathname;
  /** @type {Change | undefined} */
  let asking;

  const fields = bindFields(
    router,
    signal,
    () => readDraft(path),
    (typed) => {
      const state = /** @type {GameState} */ (router.state);
      if (!typed.change) return router.go(startGame(typed));
      const change = readChange(typed, state.history.game);
      if (typed.form !== "confirmed" && effects(state, change)) {
        asking = change;
        return;
      }
      save(state, change);
      if (path !== state.address) {
        const others = Object.entries(readDraft(path)).filter(([name]) => !(name in typed));
        keepDraft(path, asking ? {} : Object.fromEntries(others));
      }
      if (!IN_PLACE.includes(change.kind)) router.go(state.address);
    },
  );

  return {
    markup() {
      const state = /** @type {GameState} */ (router.state);
      const { view } = state;
      const question = asking && effects(state, asking);
      if (question) return draw.confirm_screen(view, asking, question.found, question.moved);
      asking = undefined;
      view.form = fields.form();
      const { address: _, ...values } = place.values;
      return draw[`${place.name}_screen`](view, ...Object.values(values));
    },
    drawn: fields.drawn,
  };
}

/** @param {import("../router.js").Router} router @param {AbortSignal} signal
 * @param {() => Typed} draft @param {(typed: Typed) => void} submit May throw a refusal. */
export function bindFields(router, signal, draft, submit) {
  const on = listening(router.root, signal);
  const { root } = router;
  /** @type {Problem[]} */
  let problems = [];
  let answered = false;

  /** @param {Typed} typed */
  function edit(typed) {
    const merged = Object.keys(typed).reduce(edited, { ...draft(), ...typed });
    keepDraft(location.pathname, merged);
  }
  on("input", "form:not(#round) [name]", (field) => edit({ [field.name]: typedIn(field) }));
  on("click", "[data-set]", (button) => edit(JSON.parse(button.dataset.set)));
  on("submit", "form[method=post]", (_, event) => {
    event.preventDefault();
    const refusal = attempt(() => submit(submitted(event)));
    problems = refusal instanceof RefusedError ? refusal.problems : [];
    answered = true;
    router.redraw();
  });

  return {
    form: () => formWith({ typed: draft(), problems }),
    /** Has a screen reader say what happened. @param {boolean} replaced */
    drawn(replaced) {
      if (answered && problems.length) find(".problems", root)?.focus();
      else if (replaced || (answered && !root.contains(document.activeElement))) {
        (find(".notice[tabindex]", root) ?? find("h1", root)).focus({ preventScroll: !answered });
      }
      answered = false;
    },
  };
}
