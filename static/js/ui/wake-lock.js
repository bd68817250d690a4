let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} playing */
export function stayAwake(playing = wanted) {
  wanted = playing;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = undefined));
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

// The browser takes the lock back whenever the page is hidden.
document.addEventListener("visibilitychange", () => stayAwake());
