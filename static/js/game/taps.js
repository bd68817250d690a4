// A redraw puts a new button under the finger, where the second half of a double tap would land.

const [DELAY, REACH] = [400, 24];

/** @type {MouseEvent | undefined} */
let last;
/** @type {MouseEvent | undefined} */
let guarded;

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
