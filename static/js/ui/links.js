// A game's links that are not screens. Its files are made here, so that they hold every round. Its
// other pages are the server's, which must first have all that this phone has.

import { readCopy } from "../offline/copies.js";
import { sync } from "../offline/sync.js";
import { listening } from "./dom.js";

/** @param {import("./router.js").Router} router @param {string} address @param {AbortSignal} signal */
export function bindLinks(router, address, signal) {
  const on = listening(router.root, signal);

  /** @param {string} href @param {Game} game */
  async function follow(href, game) {
    const [, kind] = /\/export\.(\w+)$/.exec(href) ?? [];
    const files = kind && (await router.loadExtras());
    if (files && kind !== "xlsx") return files.saveGame(kind, game, router.draw);
    if (!(await sync(address)) || readCopy(address).queue.length) throw new Error("Not all sent");
    if (files) await files.saveServed(kind, game, href);
    else if (!signal.aborted) location.assign(href);
  }

  /** @param {Promise<unknown>} work */
  async function report(work) {
    router.trouble = await work.then(
      () => "",
      () => "signal",
    );
    router.redraw();
  }

  on("click", `a[href^="${address}/"]`, ({ href, pathname }, event) => {
    const { state, draw } = router;
    // The table's page is drawn on the phone too.
    if (!state || draw.screenAt(pathname) || pathname === `${address}/table`) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    report(follow(href, state.history.game));
  });

  on("click", "[data-action=picture]", () => {
    const { state, draw } = router;
    if (state)
      report(router.loadExtras().then(({ sharePicture }) => sharePicture(state.view, draw)));
  });
}
