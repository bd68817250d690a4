// Keeps the open game fresh while the page is in view.

import { sync } from "../offline/sync.js";

const PAUSE = 1500;
const LONGEST_PAUSE = 15000;

let polled = "";
let turn = 0;

/** Syncs now, and from then on. @param {string} game An address, or "" for none. */
export async function poll(game = polled) {
  polled = game;
  const mine = ++turn;
  let pause = PAUSE;
  while (mine === turn && polled && !document.hidden) {
    pause = (await sync(polled)) ? PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

document.addEventListener("visibilitychange", () => poll());
addEventListener("online", () => poll());
