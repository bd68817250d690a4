/** An element that the markup is known to have. @param {string} selector @param {ParentNode} root */
export const find = (selector, root = document) =>
  /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {ParentNode} root @param {string} selector */
export const inputs = (root, selector) =>
  /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {HTMLFormElement} form */
export const typedIn = (form) => /** @type {Typed} */ (Object.fromEntries(new FormData(form)));

/** Skips an unchanged drawing, which a screen reader would read again.
 * @param {Element | null} element @param {unknown} markup */
export function fill(element, markup) {
  if (!element || drawn.get(element) === `${markup}`) return;
  drawn.set(element, `${markup}`);
  element.innerHTML = `${markup}`;
}
const drawn = new WeakMap();

/** Listens on the document, since screens are redrawn.
 * @param {string} type @param {string} selector @param {(target: any, event: any) => unknown} act */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target) act(target, event);
  });
}
