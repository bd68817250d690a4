// A quiet hint at the foot of the home page.

import { readAll } from "../offline/store.js";
import { find } from "./dom.js";

const hint = find("#install");

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  const button = find("button", hint);
  hint.hidden = false;
  button.hidden = false;
  button.onclick = () => {
    /** @type {Event & {prompt(): void}} */ (event).prompt();
    hint.hidden = true;
  };
});

/** Safari on iOS has no such event, and is the only browser to set `standalone` to false. */
export async function offerInstall() {
  if (!isSecureContext || !("standalone" in navigator) || navigator.standalone) return;
  // The installed app starts with storage of its own, so nothing may still be waiting here.
  if ((await readAll()).some((copy) => copy.queue.length)) return;
  hint.hidden = false;
  find("span", hint).hidden = false;
}
