// Two versions of the game. One choice settles every waiting change, and what it drops is kept.

import { compare } from "../../../core/conflicts/conflict.js";
import { keepRefreshing } from "../../../offline/sending/polling.js";
import { sync } from "../../../offline/sending/sync.js";
import { keepDiscarded, setNotes, tableOf } from "../../../offline/storing/local-games.js";
import { dequeue, enqueue } from "../../../offline/storing/outbox.js";
import { newAddress } from "../../new-game/starting.js";
import { find, listening } from "../../page/dom.js";
import { randomId } from "../../page/ids.js";
import { forCurrentGame } from "../stray-rounds.js";

/** A corrected date is part of neither version, so it stays in the outbox.
 * @param {Change[]} changes */
const inDispute = (changes) => changes.filter(({ kind }, index) => kind !== "redate" || !index);

/** @type {StartScreen} */
export function conflictScreen(router, _route, signal) {
  const on = listening(router.root, signal);
  const id = randomId(9);

  function versions() {
    const { address, local, history, view, blocked } = /** @type {Required<GameState>} */ (
      router.state
    );
    return { address, local, view, ...blocked, conflict: compare(history, blocked.changes, id) };
  }

  on("click", "[data-choice]", ({ dataset: { choice } }, event) => {
    event.preventDefault();
    const { address, local, changes, conflict } = versions();
    const target = choice === "separate" ? newAddress() : address;
    if (choice === "separate") {
      setNotes(target, { used: Date.now(), table: tableOf(address) });
      enqueue(target, [conflict.separate]);
    } else {
      // "Both" is the first choice only if no round differs. It then drops nothing worth keeping.
      const whole = choice === "both" && conflict.choices[0].kind === "both";
      if (!whole) keepDiscarded(local, choice.endsWith("saved") ? conflict.mine : conflict.saved);
      const change = conflict.choices.find(({ kind }) => kind === choice)?.change;
      if (change) enqueue(address, [change]);
    }
    dequeue(address, inDispute(changes)); // Last, so that a page closed in between loses nothing.
    sync(target);
    router.go(target);
  });

  // On a slow signal, rounds can be entered in a game that the table has since finished.
  const currentGame = () => router.state?.view.table?.current ?? "";
  const fetchCurrent = async () => currentGame() && sync(currentGame());
  keepRefreshing(fetchCurrent, { pause: 3000, signal });
  on("click", "[data-to-current]", () => {
    const { address, changes } = versions();
    const [target, rounds] = [currentGame(), forCurrentGame(router.state)];
    if (!rounds) return;
    enqueue(target, rounds);
    dequeue(address, changes);
    sync(target);
    router.go(target);
  });

  /** @type {ReturnType<typeof versions>} */
  let shown;
  return {
    markup() {
      shown = versions();
      return router.draw.conflict_screen(
        shown.view,
        shown.conflict,
        shown.problems,
        Boolean(forCurrentGame(router.state)),
      );
    },
    drawn(replaced) {
      if (replaced) {
        find(".versions [data-differs]")?.scrollIntoView({ block: "nearest", inline: "center" });
        find("h1").focus();
      }
      // The two versions turn out to be the same, so there is nothing to settle.
      if (!shown.conflict.choices.length) dequeue(shown.address, inDispute(shown.changes));
    },
  };
}
