import { urlSafe } from "../keys.js";
import { cameLate, clockwise, same } from "../scoring/game.js";
import { PRESETS, unusual } from "../scoring/rules.js";
import { people } from "./people.js";

/** @param {Game} game @param {Scoreboard} board */
export function rematchNames(game, board) {
  const { seats, names } = game;
  const first = seats.find((player) => !cameLate(game, player)) ?? seats[0];
  const stayed = board.standings.filter((each) => each.status !== "left").map((one) => one.player);
  stayed.push(...board.too_late);
  return [...clockwise(seats, first).slice(1), first]
    .filter((player) => stayed.includes(player) || stayed.length < 2)
    .map((player) => names[player]);
}

/** @param {string[]} names @param {Merge[]} merges */
export function keptNames(names, merges) {
  const found = names.map(people(merges));
  return found.map(([key, kept], seat) =>
    found.filter(([other]) => other === key).length === 1 ? kept : names[seat],
  );
}

/** @param {string} key @param {Setup} setup */
export function rematchKey(key, { players, rules, entries }, { instead = false } = {}) {
  const totals = entries.map((entry) => ["player", "points"].map((f) => Reflect.get(entry, f)));
  const text = [
    instead ? "instead" : 0,
    ...players,
    "",
    ...spelt(rules),
    ...totals.map((t) => t.join(":")),
    key,
  ];
  let state = 0x6c62272e07bb014262b821756295c58dn;
  for (const byte of new TextEncoder().encode(text.join("\n"))) {
    state = BigInt.asUintN(128, (state ^ BigInt(byte)) * (2n ** 88n + 0x13bn));
  }
  const bytes = Uint8Array.from({ length: 16 }, (_, at) =>
    Number((state >> BigInt(120 - 8 * at)) & 255n),
  );
  return urlSafe(bytes);
}

/** @param {Rules} rules */
function spelt(rules) {
  const chosen = unusual(rules);
  if (same({ ...rules, jokers: "no" }, PRESETS.dhumbal)) {
    if (chosen.jokers) delete chosen.jokers;
    else chosen.jokers = "yes";
  }
  return Object.entries(chosen)
    .map((rule) => rule.join("="))
    .sort();
}
