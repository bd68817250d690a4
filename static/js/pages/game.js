// The script of the new-game form and of a game's screens.

import "./plain.js";
import "../ui/setup.js";
import { progress, settle } from "../offline/queue.js";
import { absorb, forget, read, store, update } from "../offline/store.js";
import { find, on, typedIn } from "../ui/dom.js";
import { closeKeypad } from "../ui/keypad.js";
import { poll } from "../ui/polling.js";
import { go, refresh, reopen, route, shown } from "../ui/screen.js";
import { newAddress, save, submit } from "../ui/submit.js";
import { swallowSecondTap } from "../ui/taps.js";

/** @type {Element | undefined} */
let working;
let lastWork = Promise.resolve();

/** One thing for each drawing, so a second tap cannot repeat the first. A newer drawing's waits.
 * @param {Element} source @param {() => unknown} work */
function alone(source, work) {
  if (working?.isConnected) return;
  working = source;
  lastWork = lastWork.then(async () => {
    try {
      await work();
    } catch (error) {
      reportError(error);
    }
    if (working !== source) return;
    working = undefined;
    refresh();
  });
}

/** @type {Record<string, (address: string) => unknown>} */
const ACTIONS = {
  discard: (address) => save(address, settle),
  retry: (address) => save(address, (copy) => ({ ...copy, refused: undefined })),
  resend: (address) => save(address, (copy) => absorb(copy, [])),
  async copy(old) {
    const { log, queue } = await read(old);
    await save(newAddress(), (copy) => ({ ...copy, queue: [...log, ...queue], used: Date.now() }));
    await forget(old);
  },
  async forget(address) {
    await forget(address);
    location.assign("/");
  },
};

/** @param {string} address */
async function download(address) {
  const { downloadGame } = await import("../files/game-file.js");
  downloadGame(progress(await read(address)).history.game);
}

on("submit", "form[method=post]", (form, event) => {
  event.preventDefault();
  swallowSecondTap();
  const { name, value } = event.submitter ?? {};
  const typed = { ...typedIn(form), ...(name && { [name]: value }) };
  alone(form, () => submit(form, typed));
});

on("click", "a, [data-action]", (target, /** @type {MouseEvent} */ event) => {
  const { address } = route();
  const action = ACTIONS[target.dataset.action];
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (action) {
    swallowSecondTap();
    alone(target, () => action(address));
  } else if (target.pathname === `${address}/export.json`) {
    download(address).catch(() => location.assign(target.href));
  } else if (/^\/[^?#]*$/.test(target.getAttribute("href")) && route(target.pathname).address) {
    go(target.pathname).then(() => find("h1").focus());
  } else return;
  event.preventDefault();
});

addEventListener("popstate", () => {
  if (location.hash) return;
  if (find("#round") && location.pathname === shown?.address && !history.state) {
    return "entering" in document.body.dataset ? closeKeypad() : history.back();
  }
  reopen();
  poll(route().address);
});

const { address } = route();
const { log } = document.body.dataset;
if (log) {
  // The browser may have kept this page from earlier, so it only ever adds to the copy.
  const served = JSON.parse(log);
  await update(address, (copy) => ({
    ...(served.length > copy.log.length ? absorb(copy, served) : copy),
    used: Date.now(),
  }));
}
store.addEventListener("change", () => working || refresh());
await refresh();
poll(address);
