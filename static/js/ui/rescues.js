// The ways on when the server has lost, deleted or refused a game, or a version was set aside.

import { confirm, forget, note } from "../offline/copies.js";
import { send } from "../offline/sync.js";
import { randomId } from "./forms.js";
import { newAddress } from "./starting.js";

/** @type {Record<string, (copy: Copy, router: import("./router.js").Router) => void>} */
export const rescues = {
  resend({ address }) {
    confirm(address, []);
    send(address);
  },
  copy({ address, log, queue }, router) {
    const fresh = newAddress();
    note(fresh, { used: Date.now() });
    send(fresh, ...log, ...queue);
    router.go(fresh, { replace: true });
    forget(address);
  },
  forget({ address }, router) {
    addEventListener("pagehide", () => forget(address));
    location.replace(router.draw.url_for("home.home"));
  },
  // It builds on nothing, so it is put side by side with the game as it now is.
  aside({ address, aside }, router) {
    if (aside) send(address, { kind: "settle", id: randomId(9), target: "", value: aside });
    note(address, { aside: undefined });
    router.go(address);
  },
};
