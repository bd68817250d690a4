// The script of the new-game form and of a game's screens.

// What every page does: remember the language, send waiting changes, and prepare for no signal.

// Shares a link or a result: by the phone's share sheet, else the clipboard, else by showing it.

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

on("click", "[data-share]", async ({ parentElement: sharer }) => {
  const field = /** @type {HTMLTextAreaElement} */ (find("textarea", sharer));
  const text = field.value.trim();
  try {
    if (navigator.share) {
      await navigator.share(text.startsWith("http") ? { url: text } : { text });
    } else {
      await navigator.clipboard.writeText(text);
      find("[data-copied]", sharer).hidden = false;
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    field.hidden = false;
    field.select();
    find("[data-shown]", sharer).hidden = false;
  }
});
// Sends a copy's waiting changes and fetches other phones'. Repeating a request is always safe.

// This phone's copies of games: in IndexedDB or, failing that, in this page alone.

/** @type {Map<string, Copy>} */
const inMemory = new Map();
/** Those of them made while the stored copy could not be read. @type {Set<string>} */
const unread = new Set();
const tabs = new BroadcastChannel("games");

/** Fires "change" when any tab has changed a copy. */
export const store = new EventTarget();
tabs.onmessage = () => store.dispatchEvent(new Event("change"));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBTransactionMode} mode @param {(games: IDBObjectStore) => IDBRequest<T>} work */
async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("yaniv", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("games", { keyPath: "address" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
    setTimeout(reject, 5000); // Safari has been known to leave this unanswered.
  });
  try {
    const transaction = (await database).transaction("games", mode, { durability: "strict" });
    const request = work(transaction.objectStore("games"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch (error) {
    database = undefined; // iOS drops the connection of a page that slept.
    throw error;
  }
}

/** @param {string} address @returns {Promise<Copy>} */
export async function read(address) {
  const stored = await transact("readonly", (games) => games.get(address)).catch(() => null);
  return inMemory.get(address) ?? stored ?? blank(address);
}

/** Most recently used first. @returns {Promise<Copy[]>} */
export async function readAll() {
  const stored = await transact("readonly", (games) => games.getAll()).catch(() => []);
  const copies = [...stored.filter((copy) => !inMemory.has(copy.address)), ...inMemory.values()];
  return copies.filter(holdsGame).sort((a, b) => b.used - a.used);
}

/** Reads and writes in one transaction, so two tabs cannot overwrite each other.
 * @param {string} address @param {(copy: Copy) => Copy} revise */
export async function update(address, revise) {
  /** @type {Copy | undefined} */
  let copy;
  /** @param {IDBObjectStore} games */
  function write(games) {
    const reading = games.get(address);
    reading.onsuccess = () => {
      const [held, stored] = [inMemory.get(address), reading.result];
      if (unread.delete(address) && held && stored) {
        inMemory.set(address, absorb({ ...held, log: [...stored.log, ...stored.queue] }, held.log));
      }
      copy = revise(inMemory.get(address) ?? stored ?? blank(address));
      try {
        if (holdsGame(copy)) games.put(copy);
        else games.delete(address);
      } catch {
        games.transaction.abort();
      }
    };
    return reading;
  }
  try {
    if (!address.startsWith("/game/")) throw new Error("A watched game is not kept");
    await transact("readwrite", write).catch(() => transact("readwrite", write));
    inMemory.delete(address);
  } catch {
    if (!copy && isStored(address)) unread.add(address);
    inMemory.set(address, copy ?? revise(await read(address)));
  }
  tabs.postMessage(address);
  store.dispatchEvent(new Event("change"));
}

/** Takes the server's log. What it lacks, even if once confirmed, waits to be sent again.
 * @param {Copy} copy @param {Change[]} log @returns {Copy} */
export function absorb(copy, log) {
  const known = new Set(log.map((change) => change.id));
  const queue = [...copy.log, ...copy.queue].filter((change) => !known.has(change.id));
  return { address: copy.address, log, queue, used: copy.used };
}

/** @param {string} address */
export const forget = (address) => update(address, () => blank(address));

/** @param {string} address */
export const isStored = (address) => !inMemory.has(address);

/** @param {Copy} copy */
export const holdsGame = (copy) => copy.log.length + copy.queue.length > 0;

/** @param {string} address @returns {Copy} */
const blank = (address) => ({ address, log: [], queue: [], used: 0 });

const SLOW = 2000;
const PATIENCE = 8000;
const BATCH = 20;

/** The games whose last request got no prompt answer from the app. */
export const unreachable = new Set();

export async function sendAll() {
  const copies = await readAll();
  await Promise.all(copies.filter(canSend).map((copy) => sync(copy.address)));
}

/** @param {string} address @returns {Promise<boolean>} Whether the app answered. */
export async function sync(address) {
  const copy = await read(address);
  const slow = setTimeout(noteSignal, SLOW, address, false);
  const answered = await exchange(copy).then(
    () => true,
    () => false,
  );
  clearTimeout(slow);
  noteSignal(address, answered);
  const after = await read(address);
  const more = canSend(after) && after.queue[0].id !== copy.queue[0]?.id;
  return answered && more ? sync(address) : answered;
}

/** @param {string} address @param {boolean} answered */
function noteSignal(address, answered) {
  if (answered !== unreachable.has(address)) return;
  unreachable[answered ? "delete" : "add"](address);
  store.dispatchEvent(new Event("change"));
}

/** @param {Copy} copy */
async function exchange(copy) {
  const sent = canSend(copy) ? copy.queue.slice(0, BATCH) : null;
  const response = await fetch(`${copy.address}/changes`, {
    method: sent ? "POST" : "GET",
    headers: sent
      ? { "Content-Type": "application/json" }
      : { "If-None-Match": `W/"${copy.gone ? "" : head(copy)}"` },
    body: sent && JSON.stringify({ changes: sent }),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  const { status } = response;
  // A hostel's login page says 200 too.
  if (!response.headers.has("X-Yaniv-Release")) throw new Error("Not the app");
  if (status === 304) return;
  if (status === 404 || status === 410) {
    const gone = status === 404 ? "missing" : "deleted";
    // A game that another request has created meanwhile is not missing.
    return update(copy.address, (now) => (head(now) === head(copy) ? { ...now, gone } : now));
  }
  if (status !== 200 && status !== 422) throw new Error("Try again later");
  /** @type {{log: Change[], problems: Problem[]}} */
  const { log, problems } = await response.json();
  await update(copy.address, (now) => {
    const late = head(now) !== head(copy) && log.length <= now.log.length;
    if (late) return now;
    const next = absorb(now, log);
    const first = sent?.find((change) => !log.some(({ id }) => id === change.id));
    const refused =
      first && problems.length && JSON.stringify(first) === JSON.stringify(next.queue[0]);
    return refused ? { ...next, refused: { id: first.id, problems } } : next;
  });
}

/** @param {Copy} copy */
export const head = (copy) => copy.log.at(-1)?.id;

/** @param {Copy} copy */
const canSend = ({ queue, gone, refused }) =>
  queue.length > 0 && !gone && refused?.id !== queue[0].id;

const LIFETIME = 400 * 24 * 3600;
const RETRY = 20000;

// With no signal, the server never saw the choice, and the worker cannot read cookies.
const url = new URL(location.href);
if (url.searchParams.has("lang")) {
  const secure = url.protocol === "https:" ? "; secure" : "";
  const { lang } = document.documentElement;
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store.
  document.cookie = `lang=${lang}; path=/; max-age=${LIFETIME}; samesite=lax${secure}`;
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
}
const [, chosen] = /\blang=(\w+)/.exec(document.cookie) ?? [];
if (chosen) {
  globalThis.caches
    ?.open("reader")
    .then((cache) => cache.put("/language", new Response(chosen)))
    .catch(() => {});
}

const catchUp = () => document.hidden || sendAll();
catchUp();
setInterval(catchUp, RETRY); // A weak signal comes back with no event.
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);

// Without a worker, as on plain HTTP, all but opening a page with no signal still works.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
// Small helps in the forms for names and house rules.

// What is half typed, kept at each key. Unlike IndexedDB, localStorage writes before a tab can close.

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 10;
export const MAX_NAME = 30;
export const MAX_ENTRIES = 1000;

/** @param {Entry} entry */
export function playersOf(entry) {
  if (entry.kind === "round") return Object.keys(entry.hands).map(Number);
  return entry.kind === "stop" ? [] : [entry.player];
}

/** @param {Game} game */
export const lastEntry = (game) => [...game.entries.keys()].pop() ?? "";

/** @param {number[]} seats @param {number} first */
export function clockwise(seats, first) {
  const seat = seats.indexOf(first);
  return [...seats.slice(seat), ...seats.slice(0, seat)];
}

/** Python's `==`. @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (!a || !b || typeof a !== "object") return (a ?? null) === (b ?? null);
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
/** @param {string} kind @returns {Problem} */
export function problem(kind, field = "", name = "", most = 0, least = 0) {
  return { kind, field, name, least, most };
}

export class RefusedError extends Error {
  /** @param {Problem[]} problems @param {Conflict} [conflict] */
  constructor(problems, conflict) {
    super(problems[0].kind);
    this.problems = problems;
    this.conflict = conflict;
  }
}

/** @param {Problem[]} problems */
export function refuse(problems) {
  if (problems.length) throw new RefusedError(problems);
}

/** @template T @param {() => T} work @returns {T | RefusedError} */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof RefusedError) return error;
    throw error;
  }
}
/** A range with its default, or the choices with the default first.
 * @type {Record<string, {usual: number, least: number, most: number} | (string | number)[]>} */
export const RULES = {
  limit: { usual: 100, least: 20, most: 1000 },
  call_at: { usual: 5, least: 1, most: 15 },
  ending: ["last_standing", "first_out", "rounds"],
  round_count: { usual: 10, least: 1, most: 100 },
  reduction: ["none", "halve", "minus_50"],
  reduction_at: ["50_and_100", "every_50", "every_100"],
  out_when: ["reach", "exceed"],
  penalty: { usual: 30, least: 0, most: 100 },
  penalty_kind: ["plus_hand", "flat"],
  assaf_zero: ["lowest", "all", "none"],
  starter: ["winner", "next_seat"],
  hand_size: [5, 7],
};

/** @type {Rules} */
export const STANDARD = Object.assign(
  {},
  ...Object.entries(RULES).map(([key, rule]) => ({
    [key]: "usual" in rule ? rule.usual : rule[0],
  })),
);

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

/** @param {Rules} rules @param {number[]} seats @param {Round} played @returns {Outcome} */
export function scoreRound(rules, seats, { caller, hands, false_call }) {
  const opponents = clockwise(seats, caller).filter((each) => each !== caller && each in hands);
  const catchers = opponents.filter((player) => hands[player] <= hands[caller]);
  if (!catchers.length && !false_call) {
    return { kind: "yaniv", caller, points: { ...hands, [caller]: 0 }, catchers, winner: caller };
  }

  const winner = opponents.reduce((best, player) => (hands[player] < hands[best] ? player : best));
  const points = { ...hands, [caller]: rules.penalty };
  if (rules.penalty_kind === "plus_hand") points[caller] += hands[caller];
  for (const player of catchers) {
    const isLowest = hands[player] === hands[winner];
    if (rules.assaf_zero === "all" || (rules.assaf_zero === "lowest" && isLowest)) {
      points[player] = 0;
    }
  }
  return { kind: false_call ? "false_call" : "assaf", caller, points, catchers, winner };
}

/** @param {Standing[]} standings */
export function rank(standings) {
  /** @param {Standing} each */
  const lasted = (each) => (each.status === "in" ? Number.MAX_SAFE_INTEGER : each.gone_at);
  /** @param {Standing} a @param {Standing} b */
  const compare = (a, b) => lasted(b) - lasted(a) || a.total - b.total;
  const ranking = [...standings].sort(compare);
  for (const each of ranking) each.rank = ranking.findIndex((other) => !compare(each, other)) + 1;
  return ranking;
}

/** @param {Rules} rules @param {Standing[]} playing */
export function lookAhead(rules, playing) {
  const level = playing.every((standing) => standing.rank === 1);
  for (const standing of playing) {
    const { total } = standing;
    standing.leads = standing.rank === 1 && !level;
    const mark = nextMark(rules, total);
    if (mark !== null && mark - total <= highestHand(rules)) {
      standing.reduced_with = mark - total;
      standing.reduced_to = addPoints(rules, total, mark - total);
    }
    if (rules.ending !== "rounds") {
      const points = Math.max(0, highestTotal(rules) + 1 - total);
      const saved = addPoints(rules, total, points) < total + points;
      standing.out_with = saved ? points + 1 : points;
    }
  }
}

/** @param {Game} game @returns {Scoreboard} */
export function score(game) {
  const { rules, seats } = game;
  const table = Object.fromEntries(seats.map((player) => [player, seated(game, player)]));
  /** @type {Line[]} */
  const lines = [];
  let rounds = 0;
  let over = false;
  let due = seats[0];
  const playing = () => clockwise(seats, due).filter((player) => table[player].status === "in");

  /** @param {Line} line @param {Round} played */
  function playRound(line, played) {
    const starter = playing()[0] ?? due;
    const outcome = scoreRound(rules, seats, played);
    line.outcome = outcome;
    line.scores = seats.map((player) => scorePlayer(player, played, outcome));
    if (over) return;
    rounds += 1;
    due = rules.starter === "winner" ? outcome.winner : clockwise(seats, starter)[1];
    over =
      playing().length < 2 ||
      (rules.ending === "rounds" && rounds >= rules.round_count) ||
      (rules.ending === "first_out" && line.scores.some((each) => each.out));
  }

  /** @param {number} player @param {Round} played @param {Outcome} outcome @returns {Score} */
  function scorePlayer(player, played, outcome) {
    const standing = table[player];
    const hand = played.hands[player] ?? null;
    const none = { player, hand, points: 0, before: 0, total: 0, reduced: false, out: false };
    if (over || standing.status !== "in") {
      return { ...none, state: hand === null ? "absent" : "struck" };
    }
    const before = standing.total;
    if (hand === null) return { ...none, state: "sat_out", before, total: before };

    const points = outcome.points[player];
    const total = addPoints(rules, before, points);
    standing.total = total;
    if (outcome.catchers.includes(player)) standing.assafs += 1;
    if (player === played.caller) {
      standing.calls += 1;
      if (outcome.kind !== "yaniv") standing.calls_lost += 1;
    }
    const out = isOut(rules, total);
    if (out) Object.assign(standing, { status: "out", gone_at: lines.length });
    const reduced = total < before + points;
    return { player, state: "scored", hand, points, before, total, reduced, out };
  }

  /** @param {Join | Leave} entry */
  function move(entry) {
    const standing = table[entry.player];
    if ((entry.kind === "join") === (standing.status === "in")) return false;
    if (entry.kind === "join") {
      Object.assign(standing, { status: "in", total: entry.total });
    } else {
      Object.assign(standing, { status: "left", gone_at: lines.length });
      over = playing().length < 2;
    }
    return true;
  }

  for (const [id, entry] of game.entries) {
    const number = (lines.at(-1)?.number ?? 0) + (entry.kind === "round" ? 1 : 0);
    /** @type {Line} */
    const line = { id, entry, number, counted: !over, outcome: null, scores: [] };
    lines.push(line);
    if (entry.kind === "round") playRound(line, entry);
    else if (entry.kind === "stop") over = true;
    else if (!over) line.counted = move(entry);
  }

  const standings = seats.map((each) => table[each]).filter((each) => each.status !== "expected");
  const ranking = rank(standings);
  const best = standings.filter((each) => each.rank === 1 && each.status !== "left");
  const order = over ? [] : playing();
  lookAhead(
    rules,
    order.map((player) => table[player]),
  );
  const winners = over ? best.map((each) => each.player) : [];
  const [starter, dealer] = [order[0] ?? null, order.at(-1) ?? null];
  return { standings, ranking, lines, rounds, over, winners, starter, dealer };
}

/** @param {Scoreboard} board */
export const stillIn = (board) =>
  board.standings.filter((each) => each.status === "in").map((each) => each.player);

/** @param {Game} game @param {number} player @returns {Standing} */
function seated(game, player) {
  const first = [...game.entries.values()].find((entry) => playersOf(entry).includes(player));
  return {
    player,
    name: game.names[player],
    status: first?.kind === "join" ? "expected" : "in",
    total: 0,
    gone_at: 0,
    rank: 0,
    leads: false,
    out_with: null,
    reduced_with: null,
    reduced_to: null,
    calls: 0,
    calls_lost: 0,
    assafs: 0,
  };
}

const NUMBER = /^(?:\+|([-\u2212\u2013]))?\s*(\d*)(?:[.,\u066b](\d+))?$/;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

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
    if (Array.isArray(allowed)) {
      if (!allowed.includes(value)) problems.push(problem("rule_choice", key));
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
  return visible.replace(/ +/g, " ").trim().normalize();
}

/** @param {string} name */
function nameKey(name) {
  const plain = name.replace(/\p{Cf}/gu, "").normalize("NFKC");
  return plain.toLowerCase().toUpperCase().toLowerCase().normalize("NFKC").trim();
}

/** @param {string} name @param {string[]} others @param {string} field */
export function nameProblems(name, others, field) {
  const letters = [...name];
  if (letters.length > MAX_NAME) {
    return [problem("long_name", field, letters.slice(0, MAX_NAME).join(""), MAX_NAME)];
  }
  if (!nameKey(name)) return [problem("blank_name", field)];
  return others.map(nameKey).includes(nameKey(name)) ? [problem("same_name", field, name)] : [];
}

/** @param {Typed} names */
export function tableProblems(names) {
  const seated = Object.values(names);
  if (seated.length < MIN_PLAYERS) return [problem("few_players", "players-1")];
  if (seated.length > MAX_PLAYERS) return [problem("many_players", "", "", MAX_PLAYERS)];
  return Object.entries(names).flatMap(([field, name], seat) =>
    nameProblems(name, seated.slice(0, seat), field),
  );
}

const MALFORMED = [problem("malformed")];

/** @param {Game} game @param {Change} change @returns {Problem[]} */
export function check(game, change) {
  if (change.kind === "add") return checkNew(game, change.value);
  if (change.kind === "correct" && change.value) {
    return checkCorrection(game, change.target, change.value);
  }
  if (change.kind === "rename") {
    const others = game.seats.filter((player) => player !== change.target);
    const names = others.map((player) => game.names[player]);
    return nameProblems(change.value, names, `name-${change.target}`);
  }
  if (change.kind === "reseat" && !same([...change.value].sort(), [...game.seats].sort())) {
    return MALFORMED;
  }
  return [];
}

/** @param {Game} game @param {Entry} entry */
function checkNew(game, entry) {
  const board = score(game);
  const playing = stillIn(board);
  if (board.over) return [problem("game_over")];
  if (game.entries.size >= MAX_ENTRIES) return [problem("game_full", "", "", MAX_ENTRIES)];
  if (entry.kind === "stop") return [];
  if (entry.kind === "round") return checkRound(game, entry, null, playing, playing);
  if (entry.kind === "join") return checkJoin(game, entry, playing);
  return playing.includes(entry.player) ? [] : [notIn(game, entry.player, "")];
}

/** @param {Game} game @param {string} id @param {Entry} entry */
function checkCorrection(game, id, entry) {
  const line = score(game).lines.find((each) => each.id === id);
  if (entry.kind === "round" && line?.entry.kind === "round") {
    const present = line.scores.filter((each) => each.state !== "absent");
    const players = present.map((each) => each.player);
    return checkRound(game, entry, line.entry, players, [entry.caller]);
  }
  if (entry.kind === "join" && line?.entry.kind === "join" && entry.player === line.entry.player) {
    return checkTotal(game, entry);
  }
  return MALFORMED;
}

/**
 * @param {Game} game @param {Round} played @param {Round | null} old
 * @param {number[]} allowed @param {number[]} required
 */
function checkRound(game, played, old, allowed, required) {
  const { rules, names } = game;
  const { hands, caller, false_call } = played;
  if (!allowed.includes(caller)) return [notIn(game, caller, "caller")];
  const problems = [];
  for (const player of [...new Set([...playersOf(played), ...required])].sort((a, b) => a - b)) {
    const field = `hand-${player}`;
    if (!allowed.includes(player)) problems.push(notIn(game, player, field));
    else if (!(player in hands)) problems.push(problem("hand_blank", field, names[player]));
    else if (hands[player] > Math.max(highestHand(rules), old?.hands[player] ?? 0)) {
      problems.push(problem("hand_out_of_range", field, names[player], highestHand(rules)));
    }
  }
  if (problems.length) return problems;
  if (playersOf(played).length < 2) return [problem("one_hand")];
  const stood = old?.caller === caller && old.hands[caller] === hands[caller] && !old.false_call;
  if (!stood && hands[caller] > rules.call_at && !false_call) {
    return [problem("high_call", "false_call", names[caller], rules.call_at)];
  }
  return [];
}

/** @param {Game} game @param {Join} join @param {number[]} playing */
function checkJoin(game, join, playing) {
  if (playing.includes(join.player)) return [problem("already_in", "", game.names[join.player])];
  if (join.player in game.names) return join.name ? MALFORMED : checkTotal(game, join);
  if (game.seats.length >= MAX_PLAYERS) return [problem("many_players", "", "", MAX_PLAYERS)];
  const problems = nameProblems(join.name, Object.values(game.names), "name");
  return problems.length ? problems : checkTotal(game, join);
}

/** @param {Game} game @param {Join} join */
function checkTotal(game, { player, name, total }) {
  const most = highestTotal(game.rules);
  return total > most
    ? [problem("total", `total-${player}`, game.names[player] ?? name, most)]
    : [];
}

/** @param {Game} game @param {number} player @param {string} field */
function notIn(game, player, field) {
  return problem(player in game.names ? "not_in" : "unknown_player", field, game.names[player]);
}

/** @param {Change[]} log @returns {GameHistory} */
export function replay(log) {
  /** @type {Change[]} */
  const standing = [];
  let undone;
  for (const change of log) {
    if (change.same_as) continue;
    undone = change.kind === "undo" ? standing.pop() : undefined;
    if (!undone) standing.push(change);
  }
  const game = begin(/** @type {Create} */ (standing[0]));
  for (const change of standing) apply(game, change);
  game.rules = { ...STANDARD, ...game.rules }; // A copy may be older than some rule.
  return { log, standing, undone, game };
}

/** @param {Create} create @returns {Game} */
function begin({ id, value: { started, rules, players, entries } }) {
  const byPlace = new Map(entries.map((entry, place) => [`${place}`, entry]));
  return {
    id,
    started,
    rules,
    names: { ...players },
    seats: [...players.keys()],
    entries: byPlace,
  };
}

/** @param {Game} game @param {Change} change */
function apply(game, change) {
  if (change.kind === "add") {
    const entry = change.value;
    game.entries.set(change.id, entry);
    if (entry.kind === "join" && !(entry.player in game.names)) {
      game.names[entry.player] = entry.name;
      game.seats.push(entry.player);
    }
  } else if (change.kind === "correct") {
    if (change.value) game.entries.set(change.target, change.value);
    else remove(game, change.target);
  } else if (change.kind === "amend") game.rules = change.value;
  else if (change.kind === "rename") game.names[change.target] = change.value;
  else if (change.kind === "reseat") game.seats = [...change.value];
}

/** @param {Game} game @param {string} id */
function remove(game, id) {
  const entry = game.entries.get(id);
  game.entries.delete(id);
  if (
    entry?.kind === "join" &&
    game.seats.length > MIN_PLAYERS &&
    ![...game.entries.values()].some((other) => playersOf(other).includes(entry.player))
  ) {
    game.seats = game.seats.filter((player) => player !== entry.player);
    delete game.names[entry.player];
  }
}

/** @param {Change[]} log @param {Change} offered @returns {Change[]} */
export function admit(log, offered) {
  const ids = new Map(log.map((known) => [known.id, known.same_as || known.id]));
  if (ids.has(offered.id)) return log;
  if (offered.kind === "create") return log.length ? log : [offered];

  const { same_as: _, ...change } = offered;
  if (change.kind === "add" || change.kind === "correct") {
    change.target = ids.get(change.target) ?? change.target;
  }
  if (change.kind === "amend") {
    // It may have been queued before some rule existed.
    change.was = { ...STANDARD, ...change.was };
    change.value = { ...STANDARD, ...change.value };
  }
  const history = replay(log);
  const same_as = repeats(history, change);
  if (same_as) return [...log, { ...change, same_as }];
  refuse(check(history.game, change));
  return [...log, change];
}

/** @param {GameHistory} history @param {Exclude<Change, Create>} mine */
function repeats({ game, standing }, mine) {
  const { id } = mine;
  if (mine.kind === "add") return repeatsEntry(game, mine);
  if (mine.kind === "undo") {
    const place = standing.findIndex((change) => change.id === mine.target);
    if (place < 1) return id;
    if (place < standing.length - 1) throw conflict({ mine });
    return "";
  }

  const theirs = standingValue(game, mine);
  if (same(theirs, mine.value)) return id;
  if (same(theirs, mine.was)) return "";
  if (theirs) {
    throw conflict({ mine, theirs, instead: /** @type {Change} */ ({ ...mine, was: theirs }) });
  }
  if (mine.kind !== "correct" || mine.value?.kind !== "round") throw conflict({ mine });
  throw conflict({
    mine,
    afterwards: { kind: "add", id, target: lastEntry(game), value: mine.value },
  });
}

/** @param {Game} game @param {Add} mine */
function repeatsEntry(game, mine) {
  const { id, target } = mine;
  if (target === lastEntry(game)) return "";
  const order = ["", ...game.entries.keys()];
  const their_id = order.includes(target) ? order[order.indexOf(target) + 1] : "";
  const theirs = game.entries.get(their_id);
  let { value } = mine;
  if (same(theirs, value)) return their_id;
  /** @type {Conflict} */
  const found = { mine, theirs, their_id };
  if (value.kind === "join" && value.name) {
    if (nameProblems(value.name, Object.values(game.names), "").length) throw conflict(found);
    value = { ...value, player: Math.max(Math.max(...game.seats) + 1, value.player) };
  }
  found.afterwards = { kind: "add", id, target: lastEntry(game), value };
  if (value.kind === "round" && theirs?.kind === "round") {
    found.instead = { kind: "correct", id, target: their_id, was: theirs, value };
  }
  throw conflict(found);
}

/** @param {Game} game @param {Correct | Amend | Rename | Reseat} change */
function standingValue(game, change) {
  if (change.kind === "correct") return game.entries.get(change.target);
  if (change.kind === "rename") return game.names[change.target];
  return change.kind === "amend" ? game.rules : game.seats;
}

/** @param {Conflict} found */
const conflict = (found) => new RefusedError([problem("conflict")], found);
// Turns what was typed into a change, as scorer/web/forms.py does on the server.


/** @type {Record<string, (typed: Typed, game: Game, old?: Entry) => unknown>} */
const READERS = {
  round(typed, game, old) {
    const oldHands = old?.kind === "round" ? old.hands : {};
    const expected = old ? playersOf(old) : stillIn(score(game));
    const problems = typed.caller ? [] : [problem("no_caller", "caller")];
    /** @type {Hands} */
    const hands = {};
    const most = highestHand(game.rules);
    for (const [player, text] of numbered(typed, "hand")) {
      const hand = readNumber(text, 0, Math.max(most, oldHands[player] ?? 0));
      if (typeof hand === "number") hands[player] = hand;
      else if (hand !== "blank" || expected.includes(player)) {
        problems.push(problem(`hand_${hand}`, `hand-${player}`, game.names[player], most));
      }
    }
    refuse(problems);
    const caller = Number(typed.caller);
    const stood = old?.kind === "round" && old.false_call && oldHands[old.caller] === hands[caller];
    const false_call = Boolean(typed.false_call) && (hands[caller] > game.rules.call_at || stood);
    return { kind: "round", caller, hands, false_call };
  },
  join(typed, game) {
    const [[player, text]] = numbered(typed, "total");
    const [name, total] = [tidy(typed.name ?? ""), readNumber(text, 0, MAX_TOTAL)];
    if (typeof total === "number") return { kind: "join", player, total, name };
    const who = game.names[player] ?? name;
    throw new RefusedError([problem("total", `total-${player}`, who, highestTotal(game.rules))]);
  },
  rename: (typed) => tidy(numbered(typed, "name")[0][1]),
  seat(typed, game) {
    const [[player, seat]] = numbered(typed, "seat");
    const seats = game.seats.filter((other) => other !== player);
    seats.splice(+seat, 0, player);
    return seats;
  },
  rules: chosenRules,
};

/** @param {Typed} typed @param {Game} game @returns {Change} */
export function readChange(typed, game) {
  const change = { id: randomId(9), ...JSON.parse(typed.change) };
  const old = change.kind === "correct" ? game.entries.get(change.target) : undefined;
  if (typed.form in READERS) change.value = READERS[typed.form](typed, game, old);
  return change;
}

/** @param {Typed} typed @returns {Create} */
export function readNewGame(typed) {
  const rows = numbered(typed, "players").map(([row, name]) => [`players-${row}`, tidy(name)]);
  const names = Object.fromEntries(rows.filter(([, name]) => name));
  const rules = attempt(() => chosenRules(typed));
  const problems = tableProblems(names);
  if (rules instanceof RefusedError) throw new RefusedError([...problems, ...rules.problems]);
  refuse(problems);
  const [players, started] = [Object.values(names), Math.floor(Date.now() / 1000)];
  return { kind: "create", id: randomId(12), value: { rules, players, started, entries: [] } };
}

/** @param {Typed} typed */
function chosenRules(typed) {
  const keys = Object.keys(RULES);
  const texts = keys.map((key) => [key, tidy(typed[`${key}_other`] ?? "") || typed[key]]);
  return readRules(Object.fromEntries(texts));
}

/** @param {Typed} typed @param {string} name @returns {[number, string][]} */
function numbered(typed, name) {
  const fields = Object.keys(typed).filter((field) => field.startsWith(`${name}-`));
  const numbers = fields.map((field) => Number(field.slice(name.length + 1)));
  return numbers.sort((a, b) => a - b).map((number) => [number, typed[`${name}-${number}`]]);
}

/** Not crypto.randomUUID, which plain HTTP lacks. @param {number} bytes */
export function randomId(bytes) {
  const text = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(bytes))));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** On a slow phone, a round may be begun in the server's drawing. */
const servedRound = /** @type {HTMLFormElement | null} */ (find("#round"));
/** @type {Map<string, Typed | undefined>} */
const unstored = new Map();

/** @param {string} page @returns {Typed | undefined} */
export function readDraft(page) {
  if (unstored.has(page)) return unstored.get(page);
  try {
    return JSON.parse(localStorage.getItem(`draft:${page}`) ?? "");
  } catch {
    return undefined;
  }
}

/** @param {string} page @param {Typed} [typed] Nothing clears the draft. */
export function keepDraft(page, typed) {
  try {
    if (typed) localStorage.setItem(`draft:${page}`, JSON.stringify(typed));
    else localStorage.removeItem(`draft:${page}`);
    unstored.delete(page);
  } catch {
    unstored.set(page, typed);
  }
}

/** @param {Copy} copy @param {GameHistory} history @returns {Typed} */
export function roundDraft({ address, queue }, { game, log }) {
  const draft = readDraft(address);
  if (!draft) return servedRound?.isConnected ? typedIn(servedRound) : {};
  if (JSON.parse(draft.change).target === lastEntry(game)) return draft;
  // The game has moved on. The draft is spent if it was abandoned, or is the very round now saved.
  const saved = attempt(() => admit(log, readChange(draft, game)));
  if (draft.caller && saved instanceof RefusedError) return draft;
  if (!queue.length) keepDraft(address);
  return {};
}

on("input", "form:not(#round)", (form, { target: { name } }) => {
  // A custom number and the usual choices replace each other.
  for (const custom of inputs(form, `[name="${name}_other"]`)) custom.value = "";
  if (name.endsWith("_other")) {
    for (const usual of inputs(form, `[name="${name.slice(0, -6)}"]`)) usual.checked = false;
  }
  form.dataset.touched = "";
  if (form.id === "new") keepDraft("/new", typedIn(form));
});

on("click", "[data-name]", (button) => {
  const row = inputs(document, ".names input").find((input) => !input.value);
  if (!row) return;
  row.value = button.dataset.name;
  row.dispatchEvent(new Event("input", { bubbles: true }));
  button.disabled = true;
});

// On a phone's keyboard this key reads Next, so it must not start the game.
on("keydown", ".names input", (input, event) => {
  if (event.key !== "Enter" || !input.value || input.nextElementSibling.tagName !== "INPUT") return;
  event.preventDefault();
  input.nextElementSibling.focus();
});
// Enters a round: the caller, then each hand in turn, on the page's own keypad.

// The hand counter: tap a card to add it to the hand, and again there to take it out.


on("click", ".counter button", (/** @type {HTMLElement} */ card) => {
  const counter = /** @type {HTMLElement} */ (card.closest(".counter"));
  const hand = find(".hand", counter);
  if (hand.contains(card)) {
    card.remove();
    find(".pack button", counter).focus({ preventScroll: true });
  } else if (hand.children.length < Number(counter.dataset.size)) {
    hand.append(card.cloneNode(true));
  }
  count(counter);
});

/** @param {HTMLElement} counter */
function count(counter) {
  const cards = inputs(counter, ".hand button");
  const worth = cards.reduce((sum, card) => sum + Number(card.value), 0);
  const mayCall = worth <= Number(counter.dataset.callAt);
  find("output", counter).textContent = `${worth}`;
  find("[data-verdict=yes]", counter).hidden = !cards.length || !mayCall;
  find("[data-verdict=no]", counter).hidden = mayCall;
}
// Shows on the rows what the round being typed would do.


/**
 * @param {Drawings} draw @param {HTMLFormElement} form @param {Game} game
 * @param {HTMLInputElement} current @param {boolean} insisting Whether Save was refused.
 */
export function preview(draw, form, game, current, insisting) {
  const typed = typedIn(form);
  const stale = isStale(form, game);
  const callersField = `hand-${typed.caller}`;
  const high = Number(typed[callersField]) > game.rules.call_at;
  const box = inputs(form, "#false_call")[0];
  box.checked &&= high;
  find(".false-call", form).hidden = !high;

  const change = attempt(() => readChange(typedIn(form), game));
  let problem, line;
  if (change instanceof RefusedError) {
    problem = change.problems.find(({ kind }) => insisting || kind !== "hand_blank");
  } else if (!stale && change.kind === "add") {
    [problem] = check(game, change);
    const entries = new Map(game.entries).set("", change.value);
    if (!problem) line = score({ ...game, entries }).lines.pop();
  }

  for (const input of inputs(form, "input.number")) {
    const row = /** @type {HTMLElement} */ (input.parentElement);
    const each = line?.scores.find(({ player }) => input.name === `hand-${player}`);
    fill(find(".note", row), draw.preview_note(line, each, input.name === callersField));
    fill(find(".total", row), each ? draw.preview_total(line, each) : row.dataset.total);
    input.setAttribute("aria-invalid", `${problem?.field === input.name}`);
  }
  const verdict = find(".verdict", form);
  const prompt = current.getAttribute("aria-label");
  const calling = current.name === callersField && !current.value;
  fill(find("p", verdict), draw.preview_verdict(game, line, problem, stale, prompt, calling));
  verdict.classList.toggle("bad", Boolean(problem || (line && line.outcome?.kind !== "yaniv")));
}

/** @param {HTMLFormElement} form @param {Game} game */
export const isStale = (form, game) => JSON.parse(typedIn(form).change).target !== lastEntry(game);

const DOUBLE_TAP = 400;

/** @type {{draw: Drawings, game: Game, address: string, reopen(): void, form: HTMLFormElement}} */
let table;
/** The hand being typed; none between rounds. @type {HTMLInputElement | undefined} */
let current;
/** Whether the next digit replaces that hand, and whether it was tapped rather than reached. */
let [fresh, tapped] = [true, false];
let nextPressed = -Infinity;
let browsing = false;

/** Takes over a round form that was just drawn.
 * @param {Omit<typeof table, "form">} screen @param {Typed} typed */
export function attachKeypad(screen, typed) {
  const form = /** @type {HTMLFormElement} */ (find("#round"));
  current = undefined;
  if (!form) return;
  table = { ...screen, form };
  for (const hand of hands()) hand.inputMode = "none";
  if (!typed.caller) return;
  select(hands().find((hand) => hand.name === typed.current) ?? hands()[0], Boolean(typed.tapped));
  fresh = !typed.started;
  show();
}

/** Points at what stops Save, without leaving the keypad. @param {Problem[]} problems */
export function insist(problems) {
  if (!current) return false;
  select(hands().find((hand) => hand.name === problems[0].field) ?? current, true);
  show(true);
  return true;
}

/** Round the table from the caller. */
function hands() {
  const all = inputs(table.form, "input.number");
  const seat = Math.max(0, all.findIndex(isCallers));
  return [...all.slice(seat), ...all.slice(0, seat)];
}

/** @param {HTMLInputElement} hand */
const isCallers = (hand) => hand.name === `hand-${typedIn(table.form).caller}`;

/** @param {HTMLInputElement} hand */
function nextBlank(hand) {
  const order = hands();
  const place = order.indexOf(hand);
  return [...order.slice(place + 1), ...order.slice(0, place)].find((other) => !other.value);
}

/** @param {HTMLInputElement} hand */
function select(hand, byTap = false) {
  [current, fresh, tapped] = [hand, true, byTap];
  document.body.dataset.entering = "";
  if (!find(".keypad")) find(".dock").insertAdjacentHTML("beforeend", `${table.draw.keypad()}`);
  for (const each of hands()) each.classList.toggle("current", each === hand);
  // A screen reader or a keyboard that is on the keypad stays there.
  if (!document.activeElement?.closest(".keypad")) hand.focus({ preventScroll: true });
}

export function closeKeypad() {
  const [caller] = inputs(table.form, "[name=caller]:checked");
  caller.checked = false;
  for (const row of inputs(table.form, "[data-player]")) {
    fill(find(".total", row), row.dataset.total);
  }
  current = undefined;
  delete document.body.dataset.entering;
  const stale = isStale(table.form, table.game);
  const started = !stale && hands().some((hand) => hand.value);
  keepDraft(table.address, started ? typedIn(table.form) : undefined);
  if (stale) table.reopen();
  else caller.focus();
}

function show(insisting = false) {
  if (!current) return;
  const { draw, form, game, address } = table;
  const corner = find("[data-key=Enter]", form);
  const last = !nextBlank(current);
  corner.textContent = `${last ? corner.dataset.save : corner.dataset.next}`;
  corner.classList.toggle("primary", last);
  preview(draw, form, game, current, insisting);
  current.parentElement?.scrollIntoView({ block: "nearest" });
  const cursor = { current: current.name, started: fresh ? "" : "1", tapped: tapped ? "1" : "" };
  keepDraft(address, { ...typedIn(form), ...cursor });
}

/** @param {string} key */
function press(key) {
  if (!current) return;
  const hand = current;
  if (key === "Enter") {
    const next = nextBlank(hand);
    if (!next && performance.now() - nextPressed > DOUBLE_TAP) return table.form.requestSubmit();
    if (next) select(next);
    nextPressed = performance.now();
    return show();
  }
  nextPressed = -Infinity;
  if (key !== "Backspace") {
    type(hand, `${Number((fresh ? "" : hand.value.replace(/\D/g, "").slice(0, 2)) + key)}`);
  } else if (hand.value) {
    [hand.value, fresh] = [hand.value.slice(0, -1), false];
  } else if (hand === hands()[0]) {
    return closeKeypad();
  } else {
    select(hands()[hands().indexOf(hand) - 1]);
  }
  show();
}

/** @param {HTMLInputElement} hand @param {string} text */
function type(hand, text, whole = false) {
  [hand.value, fresh] = [text, false];
  find(".keypad [role=status]").textContent = `${hand.getAttribute("aria-label")} ${text}`;
  const { rules } = table.game;
  const most = isCallers(hand) && !tapped ? rules.call_at : highestHand(rules);
  const value = Number(text);
  const complete = whole || value === 0 || (value * 10 > most && value <= highestHand(rules));
  const next = nextBlank(hand);
  if (complete && next) select(next);
}

function beginRound() {
  if (!table) return; // The first drawing is on its way, and will take this choice up.
  // An entry in the history, for the phone's Back button to close the keypad rather than the game.
  if (!history.state) history.pushState("keypad", "");
  select(hands()[0]);
  show();
}

// Arrow keys "click" each radio that they pass, which is not yet a choice.
on("click", "#round [name=caller]", () => browsing || beginRound());
on("keyup", "#round", () => {
  browsing = false;
});
on("pointerdown", ".keypad", (_, event) => event.preventDefault());
on("click", "[data-key]", (button) => press(button.dataset.key));
on("click", "[data-action=back]", closeKeypad);
on("input", "#round", () => show());
for (const event of ["click", "focusin"]) {
  on(event, "#round input.number", (hand) => {
    if (!current || (event === "focusin" && hand === current)) return;
    select(hand, true);
    show();
  });
}
on("keydown", "body", (_, /** @type {KeyboardEvent} */ event) => {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
  if (!current && target.matches("#round [name=caller]")) {
    browsing = key.startsWith("Arrow");
    if (/^(\d|Enter| )$/.test(key)) target.click();
    if (key === "Enter" || key === " ") return event.preventDefault();
  }
  if (!current || (key === "Enter" && target.matches("button, a"))) return;
  if (key === "Escape") return closeKeypad();
  if (!/^(\d|Enter|Backspace)$/.test(key)) return;
  event.preventDefault();
  press(key);
});
addEventListener("resize", () => show());

on("click", "[data-action=count]", () => {
  const { draw, form, game } = table;
  const [hand, calling] = [current?.getAttribute("aria-label"), current === hands()[0]];
  form.insertAdjacentHTML("afterend", `${draw.counter_dialog(game.rules, hand, calling)}`);
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  dialog.onclose = () => {
    dialog.remove();
    if (dialog.returnValue && current) type(current, find("output", dialog).innerHTML, true);
    show();
    table.reopen(); // The game may have changed meanwhile.
  };
  dialog.showModal();
});
// Keeps the open game fresh while the page is in view.


const PAUSE = 1500;
const LONGEST_PAUSE = 15000;

let polled = "";
let turn = 0;

/** Syncs now, and from then on. @param {string} game An address, or "" for none. */
export async function poll(game = polled) {
  polled = game;
  const mine = ++turn;
  let pause = PAUSE;
  while (mine === turn && polled && !document.hidden) {
    pause = (await sync(polled)) ? PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

document.addEventListener("visibilitychange", () => poll());
addEventListener("online", () => poll());
// Draws the screen that the address names, from this phone's copy of the game.

const [WIDTH, HEIGHT, LABEL] = [280, 160, 11];

/** @param {Game} game @param {Scoreboard} board */
export function chart(game, board) {
  const paths = board.standings.map((each) => path(board, each.player));
  const limit = game.rules.ending === "rounds" ? 1 : game.rules.limit;
  const top = Math.max(limit, ...paths.flat().map(([, total]) => total));
  /** @param {number} total */
  const height = (total) => HEIGHT - Math.floor((total * HEIGHT) / top);
  const curves = board.standings.map((each, seat) => {
    const points = paths[seat].map(([number, total, mark]) => {
      return { x: Math.floor((number * WIDTH) / board.rounds), y: height(total), mark };
    });
    const name = [...each.name].slice(0, 3).join("");
    return { seat, name, points, label: { ...points[points.length - 1] } };
  });
  spread(curves.map((curve) => curve.label));
  return { curves, top, limit_y: height(limit) };
}

/** @param {Scoreboard} board @param {number} player @returns {[number, number, string][]} */
function path(board, player) {
  /** @type {[number, number, string][]} */
  const steps = [];
  for (const { counted, entry, number, outcome, scores } of board.lines) {
    if (counted && entry.kind === "join" && entry.player === player) {
      steps.push([number, entry.total, ""]);
    }
    const each = scores.find((score) => score.player === player);
    if (each?.state !== "scored" && each?.state !== "sat_out") continue;
    const caught = outcome?.kind !== "yaniv" && outcome?.caller === player;
    if (!steps.length) steps.push([0, 0, ""]);
    steps.push([number, each.before + each.points, caught ? "assaf" : ""]);
    if (each.reduced) steps.push([number, each.total, "reduction"]);
  }
  return steps.length ? steps : [[0, 0, ""]];
}

/** @param {Point[]} labels */
function spread(labels) {
  const free = new Map();
  for (const label of labels.sort((a, b) => a.y - b.y)) {
    label.y = Math.max(label.y, free.get(label.x) ?? 0);
    free.set(label.x, label.y + LABEL);
  }
}

const RECENT_GAMES = 5;

/** @param {GameHistory} history @param {string} address @param {Form} form */
export function view({ game, standing, undone }, address, form) {
  const change = standing[standing.length - 1];
  const board = score(game);
  const written = change.kind === "correct" ? change.target : change.id;
  const totals = board.standings.filter((each) => each.status === "in").map((each) => each.total);
  const stayed = board.standings.filter((each) => each.status !== "left").map((each) => each.name);
  return {
    address,
    scoring: address.startsWith("/game/"),
    form,
    game,
    board,
    chart: board.over && board.rounds ? chart(game, board) : null,
    last_entry: lastEntry(game),
    last_change: change,
    last_line: board.lines.find((line) => line.id === written),
    undone,
    newcomer: Math.max(...game.seats) + 1,
    joining_total: Math.min(Math.max(0, ...totals), highestTotal(game.rules)),
    rematch: stayed.length > 1 ? stayed : seatedNames(game),
  };
}

/** @param {GameHistory} history @param {string} address @returns {Summary} */
export function summary({ game, log }, address) {
  const { standings, winners, over, rounds } = score(game);
  const best = standings.filter((each) => each.leads || winners.includes(each.player));
  const [head, names] = [log[log.length - 1].id, seatedNames(game)];
  return {
    address,
    head,
    started: game.started,
    over,
    rounds,
    names,
    best: best.map((each) => each.name),
  };
}

/** @param {Game[]} games @returns {Habits} */
export function habits(games) {
  const names = new Set(games.slice(0, RECENT_GAMES).flatMap(seatedNames));
  return { names: [...names].slice(0, MAX_PLAYERS), rules: games[0].rules };
}

/** @param {Game} game */
export const seatedNames = (game) => game.seats.map((player) => game.names[player]);
/** The macros of templates/live, in the page's language. @returns {Promise<Drawings>} */
export const loadDrawings = () => import(`./drawings.${document.documentElement.lang}.js`);
// The changes that wait on this phone, and what becomes of one that does not fit.


/** @param {Copy} copy @returns {Progress} */
export function progress({ log, queue, refused }) {
  for (const [place, change] of queue.entries()) {
    const next = attempt(() => admit(log, change));
    const refusal = next instanceof RefusedError ? next : refused?.id === change.id && refused;
    if (refusal) {
      const conflict = refusal instanceof RefusedError ? refusal.conflict : undefined;
      const waiting = queue.length - place - 1;
      const blocked = { change, waiting, problems: refusal.problems, conflict };
      return { history: replay(log.length ? log : [change]), blocked };
    }
    log = /** @type {Change[]} */ (next);
  }
  return { history: replay(log) };
}

/** A change with a blocked one's id settles it; any other joins the queue.
 * @param {Copy} copy @param {Change} change @returns {Copy} */
export function enqueue(copy, change) {
  if (copy.queue.some(({ id }) => id === change.id)) return settle(copy, change);
  return { ...copy, queue: [...copy.queue, change], used: Date.now() };
}

/** Replaces the blocked change, or discards it. @param {Copy} copy @param {Change} [chosen] */
export function settle(copy, chosen) {
  const { blocked } = progress(copy);
  if (!blocked) return copy;
  const { change: mine, conflict } = blocked;
  const place = copy.queue.indexOf(mine);
  let later = copy.queue.slice(place + 1);
  if (mine.kind === "add" && chosen?.kind !== "add") {
    // What built on my entry now builds on the one that stands in its place.
    const theirs = /** @type {Entry | undefined} */ (conflict?.theirs);
    const replaced = theirs?.kind === mine.value.kind;
    const target = replaced ? `${conflict?.their_id}` : mine.target;
    later = later.map((each) =>
      (each.kind === "add" || (each.kind === "correct" && replaced)) && each.target === mine.id
        ? { ...each, target }
        : each,
    );
  }
  if (mine.kind === "add" && mine.value.kind === "join" && conflict?.afterwards?.kind === "add") {
    // Another phone may have given my latecomer's number to someone else.
    const { player } = /** @type {Join} */ (conflict.afterwards.value);
    const old = mine.value.player;
    if (mine.value.name) later = later.map((each) => renumbered(each, old, player - old));
  }
  const queue = [...copy.queue.slice(0, place), ...(chosen ? [chosen] : []), ...later];
  return { ...copy, queue, refused: undefined };
}

/** Moves the players numbered `first` and above up by `step`.
 * @param {Change} change @param {number} first @param {number} step @returns {Change} */
function renumbered(change, first, step) {
  /** @param {number} player */
  const moved = (player) => (player >= first ? player + step : player);
  return JSON.parse(JSON.stringify(change), (key, value) => {
    if (key === "hands") {
      return Object.fromEntries(Object.keys(value).map((each) => [moved(+each), value[each]]));
    }
    if (Array.isArray(value)) return value.map(moved); // A seat order.
    const isPlayer = ["caller", "player", "target"].includes(key) && typeof value === "number";
    return isPlayer ? moved(value) : value;
  });
}
let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} playing */
export function stayAwake(playing = wanted) {
  wanted = playing;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = undefined));
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

// The browser takes the lock back whenever the page is hidden.
document.addEventListener("visibilitychange", () => stayAwake());

const SCREEN =
  /^(\/(?:game|watch)\/[\w-]{22})(?:\/(sheet|more|players|house-rules|entry)(?:\/([\w-]+))?)?$/;
/** Room for the latest rounds beside the standings, as in css/game/table.css. */
const wide = matchMedia("(min-width: 60rem)");
wide.onchange = () => find(".beside") && reopen();
const drawings = loadDrawings();
/** @type {Drawings} */
let draw;
/** The copy on screen, once the phone has drawn one. @type {Copy | undefined} */
export let shown;
/** What the last drawing showed, so that an idle poll redraws nothing. */
let showing = { path: location.pathname, state: "" };

/** @param {string} path */
export function route(path = location.pathname) {
  const [, address = "", screen = "play", entry = ""] = SCREEN.exec(path) ?? [];
  return { address, screen, entry };
}

/** @param {Partial<Form>} [form] @returns {Form} */
export const withForm = (form) => ({ token: "", nonce: "", typed: {}, problems: [], ...form });

/** Reads this phone's copy again, and redraws. @param {Form} [refused] */
export async function refresh(refused) {
  draw = await drawings;
  if (location.pathname === "/new") return drawNew(refused);
  redraw(await read(route().address), refused);
}

/** Only if the game has changed, or to show a refused form.
 * @param {Copy} copy @param {Form} [refused] */
export function redraw(copy, refused) {
  const { address, screen, entry } = route();
  if (address !== copy.address || !holdsGame(copy)) return;
  shown = copy;
  const { history, blocked } = progress(copy);
  const state = JSON.stringify([history.log.at(-1)?.id, blocked]);
  // A form being filled in stays put. It knows what it was built on, and Save will compare.
  const busy = find("[data-touched], dialog");
  if (refused || showing.path !== location.pathname || (showing.state !== state && !busy)) {
    showing = { path: location.pathname, state };
    const typed = screen === "play" && !blocked ? roundDraft(copy, history) : {};
    const facts = view(history, address, refused ?? withForm({ typed }));
    if (blocked?.conflict) replace(draw.conflict_screen(facts, blocked.conflict, blocked.waiting));
    else if (blocked) {
      const problems = refused?.problems ?? blocked.problems;
      replace(draw.refusal_screen(facts, blocked.change, problems, blocked.waiting));
    } else replace(draw.game_screen(facts, screen, entry));
    if (wide.matches) fill(find(".beside"), draw.latest_rounds(facts, facts.board.lines.slice(-8)));
    fill(find("title"), draw.game_title(history.game));
    attachKeypad({ draw, game: history.game, address, reopen }, facts.form.typed);
    stayAwake(!facts.board.over);
  }
  drawStatus(copy);
}

/** Shows a question that has no address of its own. @param {(draw: Drawings) => unknown} question */
export async function ask(question) {
  replace(question(await drawings));
  find("main").dataset.touched = "";
  find("h1").focus();
}

/** @param {string} path */
export async function go(path) {
  // Going back from a game must not lead to the form that started it.
  if (location.pathname === "/new") history.replaceState(null, "", path);
  else if (path !== location.pathname) history.pushState(null, "", path);
  await reopen();
  scrollTo(0, 0);
}

export function reopen() {
  showing.path = "";
  return refresh();
}

/** @param {unknown} markup */
function replace(markup) {
  document.body.innerHTML = `${markup}`;
  delete document.body.dataset.cause;
  delete document.body.dataset.entering; // Any sooner, and the old screen would be restyled too.
}

/** @param {Copy} copy */
function drawStatus({ address, queue, gone }) {
  const scoring = address.startsWith("/game/");
  const late = unreachable.has(address);
  let state = late || gone ? "behind" : "watching";
  if (scoring && gone) state = "local";
  else if (scoring && !queue.length) state = "saved";
  else if (scoring && !late) state = "sending";
  else if (scoring) state = isStored(address) ? "waiting" : "unstored";
  fill(find("#status"), draw.sync_status(state));
  const trouble = gone ?? (scoring && !isStored(address) && "storage");
  fill(find("#trouble"), trouble ? draw.trouble(trouble, scoring) : "");
}

/** @param {Form} [refused] */
async function drawNew(refused) {
  if (showing.state && !refused) return;
  showing.state = "drawn";
  const games = (await readAll()).map((copy) => progress(copy).history.game);
  games.sort((a, b) => b.started - a.started);
  const known = games.length ? habits(games) : JSON.parse(document.body.dataset.habits ?? "");
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  // On a slow phone, typing may have begun in the server's page.
  if (!refused && find("#new:is(:focus-within, [data-touched])")) return;
  const typed = { ...readDraft("/new"), ...asked };
  replace(draw.new_screen(refused ?? withForm({ typed }), known));
}
// Handles a game's forms on the phone: store, redraw, and only then send.


/** @param {Scoreboard} before @param {Scoreboard} after */
export function consequences(before, after) {
  const numbers = new Map(before.lines.map((line) => [line.id, line.number]));
  /** @param {Scoreboard} board @param {Scoreboard} other @param {string} prefix */
  function onlyIn(board, other, prefix) {
    const shared = events(other);
    return events(board)
      .filter((event) => !shared.some((each) => same(each, event)))
      .map(({ kind, player, id }) => ({
        kind: prefix + kind,
        players: [player],
        round: numbers.get(id) ?? 0,
      }));
  }
  const found = [...onlyIn(before, after, "no_"), ...onlyIn(after, before, "")];
  found.sort((a, b) => a.round - b.round);
  /** @param {string} kind @param {number[]} players */
  const add = (kind, players = []) => found.push({ kind, players, round: 0 });
  if (after.over && !same(after.winners, before.winners)) add("winners", after.winners);
  if (satOut(after) > satOut(before)) add("sat_out");
  if (struck(after) > struck(before)) add("struck");
  if (before.over && !after.over) add("reopened");
  return found;
}

/** @param {Scoreboard} board */
function events(board) {
  return board.lines.flatMap(({ id, scores }) =>
    scores
      .filter((each) => each.out || each.reduced)
      .map(({ out, player }) => ({ kind: out ? "out" : "reduction", player, id })),
  );
}

/** @param {Scoreboard} board */
const struck = (board) => board.lines.filter((line) => line.outcome && !line.counted).length;

/** @param {Scoreboard} board */
const satOut = (board) =>
  board.lines.flatMap((line) => line.scores).filter((each) => each.state === "sat_out").length;

/** @param {HTMLFormElement} form @param {Typed} typed */
export async function submit(form, typed) {
  if (!typed.change) return start(typed);
  const { address } = route();
  const seen = shown ?? (await read(address));
  const { history } = progress(seen);
  const change = attempt(() => readChange(typed, history.game));
  if (change instanceof RefusedError) return explain(typed, change);
  const log = attempt(() => admit(history.log, change));
  // A conflict is stored like any change, and so is an answer to one: each waits there to be settled.
  if (log instanceof RefusedError) {
    const answer = typed.form === "ready" && seen.queue.some(({ id }) => id === change.id);
    if (!log.conflict && !answer) return explain(typed, log);
  } else if (typed.form !== "confirmed" && ["correct", "amend"].includes(change.kind)) {
    const found = consequences(score(history.game), score(replay(log).game));
    const facts = view(history, address, withForm());
    if (found.length) return ask((draw) => draw.confirm_screen(facts, change, found));
  }
  if (form.id !== "round" || !shown) return save(address, (copy) => enqueue(copy, change));
  // The round is on the phone already, as a draft, so its totals need not wait for the disk.
  const storing = update(address, (copy) => enqueue(copy, change));
  redraw(enqueue(seen, change));
  await storing;
  poll(address);
  if ((readDraft(address) ?? typed).change !== typed.change) return; // The next round has begun.
  announce();
  if (isStored(address)) keepDraft(address);
}

/** @param {Typed} typed */
async function start(typed) {
  const create = attempt(() => readNewGame(typed));
  if (create instanceof RefusedError) return explain(typed, create);
  await save(newAddress(), (copy) => enqueue(copy, create));
  keepDraft("/new");
  navigator.storage?.persist?.();
}

export const newAddress = () => `/game/${randomId(16)}`;

/** @param {string} address @param {(copy: Copy) => Copy} revise */
export async function save(address, revise) {
  await update(address, revise);
  await go(address);
  announce();
  poll(address);
}

/** Has a screen reader say what happened. */
const announce = () => (find(".notice[tabindex]") ?? find("h1")).focus({ preventScroll: true });

/** @param {Typed} typed @param {RefusedError} refusal */
async function explain(typed, { problems }) {
  if (insist(problems)) return;
  await refresh(withForm({ typed, problems }));
  find(".problems").focus();
}
// What a finger does that a click does not tell.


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

/** @type {Element | undefined} */
let working;
let lastWork = Promise.resolve();

/** One thing for each drawing, so a second tap cannot repeat the first. A newer drawing's waits.
 * @param {Element} source @param {() => unknown} work */
function alone(source, work) {
  if (working?.isConnected) return;
  working = source;
  lastWork = lastWork.then(async () => {
    try {
      await work();
    } catch (error) {
      reportError(error);
    }
    if (working !== source) return;
    working = undefined;
    refresh();
  });
}

/** @type {Record<string, (address: string) => unknown>} */
const ACTIONS = {
  discard: (address) => save(address, settle),
  retry: (address) => save(address, (copy) => ({ ...copy, refused: undefined })),
  resend: (address) => save(address, (copy) => absorb(copy, [])),
  async copy(old) {
    const { log, queue } = await read(old);
    await save(newAddress(), (copy) => ({ ...copy, queue: [...log, ...queue], used: Date.now() }));
    await forget(old);
  },
  async forget(address) {
    await forget(address);
    location.assign("/");
  },
};

/** @param {string} address */
async function download(address) {
  const { downloadGame } = await import("./game-file.js");
  downloadGame(progress(await read(address)).history.game);
}

on("submit", "form[method=post]", (form, event) => {
  event.preventDefault();
  swallowSecondTap();
  const { name, value } = event.submitter ?? {};
  const typed = { ...typedIn(form), ...(name && { [name]: value }) };
  alone(form, () => submit(form, typed));
});

on("click", "a, [data-action]", (target, /** @type {MouseEvent} */ event) => {
  const { address } = route();
  const action = ACTIONS[target.dataset.action];
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (action) {
    swallowSecondTap();
    alone(target, () => action(address));
  } else if (target.pathname === `${address}/export.json`) {
    download(address).catch(() => location.assign(target.href));
  } else if (/^\/[^?#]*$/.test(target.getAttribute("href")) && route(target.pathname).address) {
    go(target.pathname).then(() => find("h1").focus());
  } else return;
  event.preventDefault();
});

addEventListener("popstate", () => {
  if (location.hash) return;
  if (find("#round") && location.pathname === shown?.address && !history.state) {
    return "entering" in document.body.dataset ? closeKeypad() : history.back();
  }
  reopen();
  poll(route().address);
});

const { address } = route();
const { log } = document.body.dataset;
if (log) {
  // The browser may have kept this page from earlier, so it only ever adds to the copy.
  const served = JSON.parse(log);
  await update(address, (copy) => ({
    ...(served.length > copy.log.length ? absorb(copy, served) : copy),
    used: Date.now(),
  }));
}
store.addEventListener("change", () => working || refresh());
await refresh();
poll(address);
