// Makes every request, and judges the signal by how they go. `navigator.onLine` is no use for that:
// it stays true when the server is down, or the signal too weak to use.

import { get, loaded, notifyChange, set } from "../storing/storage.js";

// In milliseconds. An answer later than SLOW marks the signal as slow, and only one within PROMPT
// marks it as good again. The gap keeps the status from flickering.
const [PROMPT, SLOW] = [1000, 2500];
const TIMEOUT = 45000;
/** Carries the phone's copy of this browser's identity. It restores the cookie, or is restored. */
export const DEVICE = "X-Yaniv-Device";

/** @type {"good" | "slow" | "absent"} */
let strength = "good";
let lastWasLost = false;
let timeout = TIMEOUT;
const returns = new EventTarget();

/** Good until a request says otherwise. Storage's `onChange` tells of each change. */
export const signalStrength = () => strength;

/** When the signal is back, or the browser thinks that it may be.
 * @param {() => void} listener @param {AbortSignal} [signal] */
export function onSignal(listener, signal) {
  returns.addEventListener("return", listener, { signal });
  window.addEventListener("online", listener, { signal });
}

/** A fetch that gives up in the end, and that throws unless the app itself answered.
 * @param {string} url @param {RequestInit} options */
export async function appFetch(url, options = {}) {
  const [start, end] = [Date.now(), new AbortController()];
  const late = setTimeout(() => strength === "good" && setStrength("slow"), SLOW);
  const never = setTimeout(() => end.abort(), timeout);
  try {
    const headers = { ...options.headers, [DEVICE]: get("device") ?? "" };
    const response = await fetch(url, {
      cache: "no-store",
      signal: end.signal,
      ...options,
      headers,
    });
    // A Wi-Fi login page says 200 too.
    if (!response.headers.has("X-Yaniv-Release")) throw new Error("Not the app");
    await response.clone().arrayBuffer(); // A signal can go halfway through an answer.
    answered(Date.now() - start);
    keepIdentity(response.headers.get(DEVICE));
    return response;
  } catch (error) {
    lost(end.signal.aborted);
    throw error;
  } finally {
    clearTimeout(late);
    clearTimeout(never);
  }
}

/** As `appFetch`, but any answer short of success throws too. @param {string} url */
export async function appFetchOk(url) {
  const response = await appFetch(url);
  if (!response.ok) throw new Error("Try again later");
  return response;
}

/** @param {string} url @param {unknown} body */
export const postJson = (url, body) =>
  appFetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** Stores the server's identity for us, unless IndexedDB still has one. @param {string | null} device */
async function keepIdentity(device) {
  if (!device) return;
  await loaded();
  if (!get("device")) set("device", device);
}

/** @param {number} milliseconds */
function answered(milliseconds) {
  if (milliseconds < PROMPT) timeout = TIMEOUT;
  setStrength(milliseconds < (strength === "slow" ? PROMPT : SLOW) ? "good" : "slow");
  if (lastWasLost) returns.dispatchEvent(new Event("return"));
  lastWasLost = false;
}

/** @param {boolean} timedOut */
function lost(timedOut) {
  // The answer may only have been slow, so the next request is given longer.
  if (timedOut) timeout += TIMEOUT;
  // A slow signal drops a request now and then, so one failure does not make it absent.
  if (strength !== "slow" || lastWasLost || timedOut) setStrength("absent");
  lastWasLost = true;
}

/** @param {typeof strength} found */
function setStrength(found) {
  if (found === strength) return;
  strength = found;
  notifyChange();
}
