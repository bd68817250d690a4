// Keeps the open game fresh while the page is in view.

import { sync } from "./sync.js";

const PAUSE = 1500;
const LONGEST_PAUSE = 15000;

/** @param {string} address @param {() => unknown} heard Called after each answer.
 * @param {AbortSignal} signal */
export function keepFresh(address, heard, signal) {
  let turn = 0;
  async function poll() {
    const mine = ++turn;
    let pause = PAUSE;
    while (mine === turn && !signal.aborted && !document.hidden) {
      const answered = await sync(address);
      if (answered) heard();
      pause = answered ? PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  document.addEventListener("visibilitychange", poll, { signal });
  addEventListener("online", poll, { signal });
  poll();
}
