import { RULES, STANDARD } from "./rules.js";

export const FORMAT = 2;
const LATER_RULES = /** @type {(keyof Rules)[]} */ (Object.keys(RULES).slice(12));
const FIRST_MAX_HAND = 70;

/** @param {Game} game */
export function gameFormat({ rules, entries }) {
  const later = rules.ending === "open" || LATER_RULES.some((key) => rules[key] !== STANDARD[key]);
  return later || [...entries.values()].some(isNewer) ? FORMAT : 1;
}

/** @param {Rules} rules @param {number} format */
export function writtenRules(rules, format) {
  const written = { ...STANDARD, ...rules };
  if (format === 1) for (const key of LATER_RULES) delete written[key];
  return written;
}

/** @param {Entry} entry */
function isNewer(entry) {
  if (entry.kind === "round") return Math.max(...Object.values(entry.hands)) > FIRST_MAX_HAND;
  return entry.kind === "adjust" || (entry.kind === "join" && typeof entry.total !== "number");
}
