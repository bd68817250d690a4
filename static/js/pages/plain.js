// What every page does: remember the language, send waiting changes, and prepare for no signal.

import "../ui/share.js";
import { sendAll } from "../offline/sync.js";

const LIFETIME = 400 * 24 * 3600;
const RETRY = 20000;

// With no signal, the server never saw the choice, and the worker cannot read cookies.
const url = new URL(location.href);
if (url.searchParams.has("lang")) {
  const secure = url.protocol === "https:" ? "; secure" : "";
  const { lang } = document.documentElement;
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store.
  document.cookie = `lang=${lang}; path=/; max-age=${LIFETIME}; samesite=lax${secure}`;
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
}
const [, chosen] = /\blang=(\w+)/.exec(document.cookie) ?? [];
if (chosen) {
  globalThis.caches
    ?.open("reader")
    .then((cache) => cache.put("/language", new Response(chosen)))
    .catch(() => {});
}

const catchUp = () => document.hidden || sendAll();
catchUp();
setInterval(catchUp, RETRY); // A weak signal comes back with no event.
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);

// Without a worker, as on plain HTTP, all but opening a page with no signal still works.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

// The worker shows one page for all that needs the network, so the way back is found here.
const [game] = /^\/game\/[\w-]+/.exec(location.pathname) ?? [];
if (game) Object.assign(document.querySelector("#way-back") ?? {}, { href: game, hidden: false });
