// What the macros of templates/shared need to run here: Jinja's escaping, tests and filters.

class Markup extends String {}

/** @param {TemplateStringsArray} parts @param {unknown[]} values */
export function html(parts, ...values) {
  return new Markup(parts.reduce((all, part, place) => all + text(values[place - 1]) + part));
}

/** @param {unknown} value @returns {string} */
function text(value) {
  if (value instanceof Markup) return value.toString();
  if (Array.isArray(value)) return value.map(text).join("");
  return string(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export const language = () => document.documentElement.lang;

/** @param {string} name */
export const asset = (name) => new URL(`../../${name}`, import.meta.url).pathname;

/** @param {unknown} value */
export const truthy = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** @param {unknown} value */
export const number = (value) => typeof value === "number";

/** @param {unknown} value */
export const defined = (value) => value !== undefined;

/** @param {unknown} value */
export const string = (value) => `${value ?? ""}`;

/** @param {unknown[]} items */
export const length = (items) => items.length;

export const json = JSON.stringify;

/** @param {number} count */
export const singular = (count) => new Intl.PluralRules(language()).select(count) === "one";

/** @param {number} time */
export const day = (time) =>
  new Date(time * 1000).toLocaleDateString(language(), { dateStyle: "long" });
