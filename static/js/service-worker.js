// Only caches. Waiting changes live in page code, because plain HTTP has no worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `release-${APP.release}`;
const RELEASE = "X-Yaniv-Release";
const PATIENCE = APP.patience; // For a page that the phone can draw by itself.
const LONG_PATIENCE = 10000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // Some iPhones send an empty file if the upload passes through a worker.
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (/^\/(static\/|manifest)/.test(new URL(request.url).pathname)) {
    event.respondWith(file(request));
  }
});

async function install() {
  await keep(APP.release, APP.files);
  await worker.skipWaiting();
}

/** All of them, from that release, or none. @param {string} release @param {string[]} files */
async function keep(release, files) {
  const responses = await Promise.all(
    files.map(async (file) => {
      const response = await fetch(file, { credentials: "omit" });
      if (!response.ok || response.headers.get(RELEASE) !== release) {
        throw new Error(`${file} is not from this release`);
      }
      // Read at once: unread bodies would hold all the browser's connections.
      return new Response(await response.blob(), response);
    }),
  );
  const cache = await caches.open(`release-${release}`);
  await Promise.all(files.map((file, place) => cache.put(file, responses[place])));
}

/** The release before stays, for pages that are still open. They are never reloaded. */
async function activate() {
  const older = (await caches.keys()).filter((key) => key.startsWith("release-") && key !== CACHE);
  await Promise.all(older.slice(0, -1).map((key) => caches.delete(key)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function file(request) {
  const options = { ignoreVary: true };
  const cached = await caches.match(request, { ...options, cacheName: CACHE });
  return cached ?? (await caches.match(request, options)) ?? fetch(request);
}

/** The server's page if it comes in time, else the cached one. @param {Request} request */
async function page(request) {
  const url = new URL(request.url);
  const language = await readersLanguage(url);
  if (url.pathname === "/rules") return Response.redirect(`/${language}/rules${url.search}`);
  const [, own] = /^\/(\w+)\/rules$/.exec(url.pathname) ?? [];
  const fits = (/** @type {string} */ pattern) => new RegExp(pattern).test(url.pathname);
  const path =
    Object.keys(APP.standIns).find((page) => APP.standIns[page].some(fits)) ?? url.pathname;
  // Home with a query answers something just done, such as a restore, which no cached page can.
  const isAnswer = path === "/" && [...url.searchParams.keys()].some((key) => key !== "lang");
  const standIn = !isAnswer && (await cachedPage(path, own ?? language));

  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, standIn ? PATIENCE : LONG_PATIENCE));
  const response = await Promise.race([whole(request).catch(() => undefined), timeout]);
  // A login page lacks the header, or redirects away from a page of ours that never does.
  const ours = response?.headers.has(RELEASE) && !(standIn && response.status >= 500);
  if (response && (ours || (response.type === "opaqueredirect" && !standIn))) return response;
  return standIn || (await cachedPage("/offline", language)) || response || Response.error();
}

/** A page once it has all arrived and, if its release is a new one, its styles and scripts too.
 * @param {Request} request */
async function whole(request) {
  const response = await fetch(request);
  const release = response.headers.get(RELEASE);
  if (!release || !response.headers.get("Content-Type")?.startsWith("text/html")) return response;
  const files = (await response.clone().text()).match(/\/static\/[\w./-]+\.(css|js)\b/g) ?? [];
  if (release !== APP.release)
    await keep(
      release,
      files.filter((file) => file.includes(release)),
    );
  return response;
}

/** @param {string} path @param {string} language */
const cachedPage = (path, language) =>
  caches.match(`${path}?lang=${language}`, { cacheName: CACHE, ignoreVary: true });

/** @param {URL} url */
async function readersLanguage(url) {
  const chosen = await (await caches.match("/language", { cacheName: "reader" }))?.text();
  const wishes = [url.searchParams.get("lang"), chosen, ...navigator.languages];
  const codes = wishes.map((wish) => wish?.slice(0, 2) ?? "");
  return codes.find((code) => APP.languages.includes(code)) ?? "en";
}
