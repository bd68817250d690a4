// What a finger does that a click does not tell.

import { on } from "./dom.js";

const [DELAY, REACH] = [400, 24];

/** @type {MouseEvent | undefined} */
let last;
/** @type {MouseEvent | undefined} */
let guarded;

/** A redraw puts a new button under the finger, where the second half of a double tap lands. */
export function swallowSecondTap() {
  guarded = last;
}

document.addEventListener(
  "click",
  (event) => {
    const again =
      guarded &&
      event.detail > 0 &&
      event.timeStamp - guarded.timeStamp < DELAY &&
      Math.hypot(event.clientX - guarded.clientX, event.clientY - guarded.clientY) < REACH;
    if (again) {
      event.preventDefault();
      event.stopPropagation();
    } else [last, guarded] = [event, undefined];
  },
  { capture: true },
);

// A key answers as the finger lifts. The browser's click comes later, and not if thumbs overlap.
on("touchend", "[data-key]", (key, /** @type {TouchEvent} */ event) => {
  if (!event.cancelable) return;
  event.preventDefault();
  const { clientX, clientY } = event.changedTouches[0];
  key.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
});
