// A game's links and buttons that need extras.js. Downloads are made on the phone, so that they
// hold unsent rounds. Before a page that only the server draws, the outbox is sent.

import { sync } from "../../offline/sending/sync.js";
import { localGame } from "../../offline/storing/local-games.js";
import { listening } from "../page/dom.js";
import { withNetwork } from "../page/with-network.js";

/** @param {import("./router.js").Router} router @param {string} address @param {AbortSignal} signal */
export function bindLinks(router, address, signal) {
  const on = listening(router.root, signal);

  /** @param {HTMLAnchorElement} link @param {Game} game */
  async function follow({ pathname: path, hash }, game) {
    const extras = await router.loadExtras().catch(() => undefined);
    const [, kind] = /\/export\.(\w+)$/.exec(path) ?? [];
    if (extras && router.draw.screenAt(path)) return signal.aborted || router.open(path, hash);
    if (extras && (kind === "json" || kind === "csv"))
      return extras.saveGame(kind, game, router.draw);
    if (!(await sync(address)) || localGame(address).queue.length) throw new Error("Not all sent");
    if (extras && kind) await extras.saveServed(kind, game, path);
    else if (!signal.aborted) location.assign(path + hash);
  }

  // Listens on the document, so that the router's own click handler runs first.
  listening(document, signal)("click", `a[href^="${address}/"]`, (link, event) => {
    const game = router.state?.history.game;
    // The table's page is drawn on the phone too.
    if (!game || link.pathname === `${address}/table`) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    withNetwork(() => follow(link, game));
  });

  on("click", "[data-action=picture], [data-recovery]", ({ dataset: { recovery }, value }) =>
    withNetwork(async () => {
      const extras = await router.loadExtras();
      const { state, draw } = router;
      if (signal.aborted || !state) return;
      if (recovery) extras.recoveries[recovery](state.local, router, Number(value));
      else extras.sharePicture(state.view, draw);
    }),
  );
}
