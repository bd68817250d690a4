// What every page does: guard taps, read the phone's storage, send what waits, get ready for no signal.

import { onSignal, signalStrength } from "../../offline/sending/network.js";
import { keepRefreshing } from "../../offline/sending/polling.js";
import { isSafe } from "../../offline/storing/outbox.js";
import { keys, loaded, onChange } from "../../offline/storing/storage.js";
import { isUpgradeNeeded } from "../../offline/upgrade-needed.js";
import { dropServedFlag } from "./app-shell.js";
import { startGate } from "./gate.js";
import { rememberLanguage } from "./language.js";
import { importLate } from "./late.js";
import { startPosting } from "./posting.js";
import { guardLinks } from "./with-network.js";

const DISK_TIMEOUT = 400;

/** Resolves once the phone's games can be read. A slow disk is not waited for: see `onChange`. */
export async function startPage() {
  // Some browsers can read these modules but not run them all. They keep the plain forms.
  if (!globalThis.structuredClone || !("findLast" in [])) throw new Error("Browser too old");
  const reading = loaded();
  startGate();
  rememberLanguage();
  dropServedFlag();
  startPosting();
  guardLinks();
  const { classList, dataset } = document.documentElement;
  onChange(() => Object.assign(dataset, { signal: signalStrength() })); // For base/signal.css.
  // Without a worker, as on plain HTTP, all but opening a page with no signal still works.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  window.addEventListener("beforeunload", (event) => {
    if (!isSafe()) event.returnValue = "unsent"; // Before Chrome 119, preventDefault asks nothing.
  });

  const needed = await withTimeout(DISK_TIMEOUT, reading.then(isUpgradeNeeded));
  // If the disk is too slow to say, the upgrade waits for it in the background.
  if (needed !== false) {
    const { upgrade } = await importLate("offline/upgrade.js");
    await withTimeout(DISK_TIMEOUT, upgrade({ slowDisk: needed === undefined }));
  }
  onSignal(reloadBrokenImages);
  // Sending needs all the scoring code, so it is loaded only if something is waiting.
  keepRefreshing(
    async () => !keys("outbox:").length || (await importLate("offline/sending/sync.js")).sendAll(),
  );
  classList.add("started");
}

/** Such as a QR code that was asked for with no signal. */
function reloadBrokenImages() {
  for (const image of document.images) {
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.src);
  }
}

/** Waits for some work, but no longer than this. @param {number} milliseconds @param {Promise<unknown>} work */
export const withTimeout = (milliseconds, work) =>
  Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
