export const SHORT_KEY = 6;

/** @param {string} address */
export const keyOf = (address) => address.slice(address.lastIndexOf("/") + 1);

/** @param {string} address */
export const shortKey = (address) => keyOf(address).slice(0, SHORT_KEY);

/** @param {Uint8Array} bytes */
export function urlSafe(bytes) {
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
