/** @type {Rules} */
export const STANDARD = {
  limit: 100,
  call_at: 5,
  ending: "last_standing",
  round_count: 10,
  reduction: "none",
  reduction_at: "50_and_100",
  out_when: "reach",
  penalty: 30,
  penalty_kind: "plus_hand",
  assaf_zero: "lowest",
  starter: "winner",
  hand_size: 5,
};

/** @type {Record<string, {least: number, most: number} | (string | number)[]>} */
export const ALLOWED = {
  limit: { least: 20, most: 1000 },
  call_at: { least: 1, most: 15 },
  ending: ["last_standing", "first_out", "rounds"],
  round_count: { least: 1, most: 100 },
  reduction: ["none", "halve", "minus_50"],
  reduction_at: ["50_and_100", "every_50", "every_100"],
  out_when: ["reach", "exceed"],
  penalty: { least: 0, most: 100 },
  penalty_kind: ["plus_hand", "flat"],
  assaf_zero: ["lowest", "all", "none"],
  starter: ["winner", "next_seat"],
  hand_size: [5, 7],
};

export const MAX_TOTAL = 20000;

/** @param {Rules} rules */
export const highestHand = (rules) => 10 * rules.hand_size;

/** @param {Rules} rules */
export function highestTotal(rules) {
  if (rules.ending === "rounds") return MAX_TOTAL;
  return rules.out_when === "exceed" ? rules.limit : rules.limit - 1;
}

/** @param {Rules} rules @param {number} total */
export const isOut = (rules, total) => rules.ending !== "rounds" && total > highestTotal(rules);

/** @param {Rules} rules @param {number} total */
export function nextMark(rules, total) {
  const step = rules.reduction_at === "every_100" ? 100 : 50;
  const mark = (Math.floor(total / step) + 1) * step;
  if (rules.reduction === "none" || (rules.reduction_at === "50_and_100" && mark > 100))
    return null;
  return rules.ending === "rounds" || mark <= rules.limit ? mark : null;
}

/** @param {Rules} rules @param {number} total @param {number} points */
export function addPoints(rules, total, points) {
  const landed = total + points;
  if (points === 0 || nextMark(rules, landed - 1) !== landed) return landed;
  return rules.reduction === "halve" ? landed / 2 : landed - 50;
}
