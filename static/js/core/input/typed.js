import { problem, RefusedError, refuse } from "../problems.js";
import { MAX_NAME, MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS } from "../scoring/game.js";
import { RULES, STANDARD } from "../scoring/rules.js";

const NUMBER = /^(?:\+|([-\u2212\u2013]))?\s*(\d*)(?:[.,\u066b](\d+))?$/;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;
const BLANK = /[\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc\u{1d159}]/gu;
const APOSTROPHE = /[`\xb4\u02b9\u02bb-\u02bf\u05f3\u2018-\u201b\u2032\u2035\ua78c\uff40]/g;
const HYPHEN = /[\u05be\u2010-\u2015\u2043\u2212\u2e3a\u2e3b\ufe58]/g;
const ACCENT = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u0652]/g;
const DOTLESS_I = "\u0131";
/** @type {Record<string, string>} */
const PLAIN_LETTERS = { [DOTLESS_I]: "i", ø: "o", ł: "l", đ: "d" };
const LONGEST = 500;

/** @param {string} typed @param {number} least @param {number} most */
export function readNumber(typed, least, most) {
  const text = tidy(typed).replace(/\p{Nd}/gu, digitValue);
  if (!text) return "blank";
  const [, minus, whole, fraction] = NUMBER.exec(text) ?? [];
  if (!whole && !fraction) return "not_a_number";
  if (minus) return "negative";
  if (fraction && (fraction.length > 2 || Number(fraction))) return "decimal";
  const number = Number(whole);
  return least <= number && number <= most ? number : "out_of_range";
}

/** Unicode lays out each script's digits in a row, from zero. @param {string} digit */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value += 1;
  return `${value % 10}`;
}

/** @param {string} typed */
export function readPoints(typed) {
  const text = tidy(typed);
  const minus = /^[-\u2212\u2013]/.test(text);
  const points = readNumber(minus ? `+${text.slice(1)}` : text, 1, MAX_POINTS);
  if (typeof points === "string")
    throw new RefusedError([problem("points", "points", "", MAX_POINTS)]);
  return minus ? -points : points;
}

/** @param {Typed} typed @returns {Rules} */
export function readRules(typed) {
  const rules = { ...STANDARD };
  const problems = [];
  for (const [key, allowed] of Object.entries(RULES)) {
    const text = tidy(typed[key] ?? "");
    if (!text) continue;
    const number = readNumber(text, 0, 9999);
    const value = typeof number === "number" ? number : text.toLowerCase();
    Object.assign(rules, { [key]: value });
    if (!("usual" in allowed)) {
      if (!allowed.some((choice) => choice === value)) problems.push(problem("rule_choice", key));
    } else if (typeof value !== "number" || value < allowed.least || value > allowed.most) {
      problems.push(problem("rule_range", key, "", allowed.most, allowed.least));
    }
  }
  refuse(problems);
  return rules;
}

/** @param {string} text */
export function tidy(text) {
  const visible = text.replace(/\p{White_Space}/gu, " ").replace(UNPRINTABLE, "");
  const trimmed = visible.replace(/ +/g, " ").trim();
  return trimmed.length > LONGEST ? trimmed : trimmed.normalize();
}

/** @param {string} name */
export function nameKey(name) {
  const visible = name.slice(0, LONGEST).replace(BLANK, "");
  return caseKey(visible.replace(APOSTROPHE, "'").replace(HYPHEN, "-")).replace(/ +/g, " ");
}

/** @param {string} name */
export function looseKey(name) {
  const letters = [...nameKey(name).normalize("NFD").replace(ACCENT, "")];
  return letters.map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
}

/** @param {string} name */
function caseKey(name) {
  const plain = name.slice(0, LONGEST).replace(/\p{Cf}/gu, "");
  const parts = plain.normalize("NFKC").split(DOTLESS_I);
  const folded = parts.map((part) => part.toLowerCase().toUpperCase().toLowerCase());
  return folded.join(DOTLESS_I).normalize("NFKC").trim();
}

/** @param {string} name @param {string[]} others @param {string} field */
export function nameProblems(name, others, field, stored = false) {
  const key = stored ? caseKey : nameKey;
  const letters = [...name];
  if (letters.length > MAX_NAME) {
    return [problem("long_name", field, letters.slice(0, MAX_NAME).join(""), MAX_NAME)];
  }
  if (!key(name)) return [problem("blank_name", field)];
  return others.map(key).includes(key(name)) ? [problem("same_name", field, name)] : [];
}

/** @param {Typed} names */
export function playerProblems(names, stored = false) {
  const seated = Object.values(names);
  if (seated.length < MIN_PLAYERS) return [problem("few_players", "players-1")];
  if (seated.length > MAX_PLAYERS) return [problem("many_players", "", "", MAX_PLAYERS)];
  return Object.entries(names).flatMap(([field, name], seat) =>
    nameProblems(name, seated.slice(0, seat), field, stored),
  );
}
