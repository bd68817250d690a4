// The ways on when the server has lost, deleted or refused a game, or a version was set aside.

import { confirm, forget, note } from "../offline/copies.js";
import { send } from "../offline/sync.js";
import { listening } from "./dom.js";
import { randomId } from "./forms.js";
import { newAddress } from "./starting.js";

/** @param {import("./router.js").Router} router @param {AbortSignal} signal */
export function bindRescues(router, signal) {
  const on = listening(router.root, signal);
  /** @type {Record<string, (copy: Copy) => void>} */
  const rescues = {
    resend({ address }) {
      confirm(address, []);
      send(address);
    },
    copy({ address, log, queue }) {
      const fresh = newAddress();
      note(fresh, { used: Date.now() });
      send(fresh, ...log, ...queue);
      router.go(fresh, { replace: true });
      forget(address);
    },
    forget({ address }) {
      addEventListener("pagehide", () => forget(address));
      location.replace(router.draw.url_for("home.home"));
    },
    // It builds on nothing, so it is put side by side with the game as it now is.
    aside({ address, aside }) {
      if (aside) send(address, { kind: "settle", id: randomId(9), target: "", value: aside });
      note(address, { aside: undefined });
      router.go(address);
    },
  };
  on(
    "click",
    "[data-rescue]",
    ({ dataset }) => router.state && rescues[dataset.rescue](router.state.copy),
  );
}
