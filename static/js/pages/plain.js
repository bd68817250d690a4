// A page with no script of its own.

import { appFetch, DEVICE, onSignal } from "../offline/sending/network.js";
import { keepRefreshing } from "../offline/sending/polling.js";
import { get } from "../offline/storing/storage.js";
import { findLink } from "../ui/page/links.js";
import { startPage } from "../ui/page/page.js";
import { startSharing } from "../ui/sharing/share.js";

// The worker has one "no signal" page for every address, so its link back to the game is set here.
const game = findLink(location.pathname)?.address;
if (game) Object.assign(document.querySelector("#way-back") ?? {}, { href: game, hidden: false });

// A preview is the answer to a posted form. Back or a reload would ask to send that form again.
if (document.querySelector("button[name=sure]")) history.replaceState(null, "");

await startPage();
startSharing();
if (document.querySelector("#way-back")) {
  onSignal(() => location.reload());
  keepRefreshing(() => appFetch("/healthz"));
} else if (get("device")) {
  // If the cookie was lost, this page was drawn for a new visitor. A request restores the cookie.
  const answer = await appFetch("/healthz").catch(() => undefined);
  // Another request may have restored it first. If cookies are blocked, one reload is enough.
  const [visit] = performance.getEntriesByType("navigation");
  const isReload = Reflect.get(visit ?? {}, "type") === "reload";
  const hadNone = "noCookie" in document.documentElement.dataset && !isReload;
  if (answer && (hadNone || answer.headers.has(DEVICE))) location.reload();
}
