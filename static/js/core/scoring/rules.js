/** A range with its default, or the choices with the default first. The type `Rules` follows. */
export const RULES = /** @type {const} */ ({
  limit: { usual: 100, least: 20, most: 1000 },
  call_at: { usual: 5, least: 1, most: 15 },
  ending: ["last_standing", "first_out", "rounds", "open"],
  round_count: { usual: 10, least: 1, most: 100 },
  reduction: ["none", "halve", "minus_50"],
  reduction_at: ["50_and_100", "every_50", "every_100"],
  out_when: ["reach", "exceed"],
  penalty: { usual: 30, least: 0, most: 100 },
  penalty_kind: ["plus_hand", "flat"],
  assaf_zero: ["lowest", "all", "none"],
  starter: ["winner", "next_seat"],
  hand_size: [5, 7],
  courts: ["ten", "ranked"],
  tie: ["assaf", "safe"],
  jokers: ["yes", "no"],
  slapdown: ["no", "yes"],
});

/** @type {Rules} */
export const STANDARD = Object.assign(
  {},
  ...Object.entries(RULES).map(([key, rule]) => ({
    [key]: "usual" in rule ? rule.usual : rule[0],
  })),
);

/** @param {Partial<Rules>} rules @returns {Rules} */
export const completed = (rules) => ({ ...STANDARD, ...rules });

/** @param {Rules} rules */
export const unusual = (rules) =>
  Object.fromEntries(
    Object.entries(rules).filter(([key, value]) => value !== Reflect.get(STANDARD, key)),
  );

/** @type {Record<string, Rules>} */
export const PRESETS = {
  to_100: STANDARD,
  to_200: completed({
    limit: 200,
    call_at: 7,
    out_when: "exceed",
    reduction: "halve",
    reduction_at: "every_100",
  }),
  dhumbal: completed({ courts: "ranked", penalty: 20, jokers: "no" }),
  quick: completed({ ending: "rounds", round_count: 5 }),
};

export const MAX_TOTAL = 20000;

/** @param {Rules} rules */
export const hasLimit = (rules) => rules.ending !== "rounds" && rules.ending !== "open";

/** @param {Rules} rules */
export const highestHand = (rules) => (rules.courts === "ranked" ? 13 : 10) * rules.hand_size;

/** @param {Rules} rules */
export function highestTotal(rules) {
  if (!hasLimit(rules)) return MAX_TOTAL;
  return rules.out_when === "exceed" ? rules.limit : rules.limit - 1;
}

/** @param {Rules} rules @param {number} total */
export const isOut = (rules, total) => hasLimit(rules) && total > highestTotal(rules);

/** @param {Rules} rules @param {number} total */
export function nextMark(rules, total) {
  const step = rules.reduction_at === "every_100" ? 100 : 50;
  const mark = (Math.floor(total / step) + 1) * step;
  if (rules.reduction === "none" || (rules.reduction_at === "50_and_100" && mark > 100))
    return null;
  return !hasLimit(rules) || mark <= rules.limit ? mark : null;
}

/** @param {Rules} rules @param {number} total @param {number} points */
export function addPoints(rules, total, points) {
  const landed = total + points;
  if (points === 0 || nextMark(rules, landed - 1) !== landed) return landed;
  return rules.reduction === "halve" ? landed / 2 : landed - 50;
}
