// The table's links, from what the phone has stored, so that the share sheet opens at the tap.

import { urlSafe } from "../../../core/keys.js";
import { appFetchOk, signalStrength } from "../../../offline/sending/network.js";
import { keepRefreshing } from "../../../offline/sending/polling.js";
import { get, set } from "../../../offline/storing/storage.js";
import { find } from "../../page/dom.js";

/** @type {StartScreen} */
export function shareScreen(router, _route, signal) {
  const state = () => /** @type {GameState} */ (router.state);
  let derived = "";
  watchAddress(state().view.table?.address ?? "").then((address) => {
    derived = address;
    router.redraw();
  });
  keepRefreshing(fetchShareOrigin, { signal });

  return {
    markup() {
      const { view, local } = state();
      if (view.table) view.table.watch ||= derived;
      const server = get("reach") ?? { origin: location.origin, reachable: true };
      const drawable = local.log.length > 0 && signalStrength() !== "absent";
      return router.draw.share_screen(view, server, drawable);
    },
    drawn: (replaced) => replaced && find("h1").focus({ preventScroll: true }),
  };
}

/** A laptop that serves the table has another address for its phones than for itself. */
async function fetchShareOrigin() {
  const server = await (await appFetchOk("/share-origin.json")).json();
  if (JSON.stringify(server) !== JSON.stringify(get("reach"))) set("reach", server);
}

/** As `watch_key` in scorer/storage/keys.py, for a table that the server has yet to describe.
 * Gives "" on plain HTTP, which has no crypto.subtle. @param {string} address */
async function watchAddress(address) {
  const [, kind, key] = address.split("/");
  if (kind !== "game" || !crypto.subtle) return kind === "watch" ? address : "";
  const text = new TextEncoder().encode(JSON.stringify(["watch", key]));
  return `/watch/${urlSafe(new Uint8Array(await crypto.subtle.digest("SHA-256", text), 0, 16))}`;
}
