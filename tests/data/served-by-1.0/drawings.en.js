// What the macros of templates/live need to run here: Jinja's escaping, tests and filters.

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
export const asset = (name) => new URL(`../${name}`, import.meta.url).pathname;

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

const $ = {language, asset, truthy, number, defined, string, length, json, singular, day};
const LANGUAGES = [["en", "English"], ["fr", "Français"]];
const RULE_KEYS = ["limit", "call_at", "ending", "round_count", "reduction", "reduction_at", "out_when", "penalty", "penalty_kind", "assaf_zero", "starter", "hand_size"];
const STANDARD = {"limit": 100, "call_at": 5, "ending": "last_standing", "round_count": 10, "reduction": "none", "reduction_at": "50_and_100", "out_when": "reach", "penalty": 30, "penalty_kind": "plus_hand", "assaf_zero": "lowest", "starter": "winner", "hand_size": 5};
export const card = (rank, suit = "") => ((letter, name) => html`<span class="card" data-suit="${suit}" role="img" aria-label="${(({"S": html`${name} of spades`, "H": html`${name} of hearts`, "D": html`${name} of diamonds`, "C": html`${name} of clubs`})[suit] ?? name)}">${($.truthy(rank) ? letter : "")}${($.truthy(suit) || !($.truthy(rank))) ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><use href="${asset("icons/sprites.svg")}#${($.truthy(rank) ? suit : "joker")}"/></svg>` : ""}</span>
`)((({1: html`A`, 11: html`J`, 12: html`Q`, 13: html`K`})[rank] ?? rank), (({0: html`joker`, 1: html`ace`, 11: html`jack`, 12: html`queen`, 13: html`king`})[rank] ?? rank));
export const counter = (rules) => html`<div class="counter" data-call-at="${rules.call_at}" data-size="${rules.hand_size}">
<div class="hand" role="group" aria-label="The hand. Tap a card to take it out." data-empty="Tap the cards below"></div>
<p role="status"><output>0</output>
<span data-verdict="yes" hidden>Low enough to call Yaniv</span>
<span data-verdict="no" hidden>Too high to call: you need ${rules.call_at} or less</span>
</p>
<div class="pack">
${[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0].map((rank) => html` <button type="button" value="${(rank < 10 ? rank : 10)}">${card(rank)}</button>
`)} </div>
</div>
`;
export const correction = (view, line) => ((form, entry, change) => html`${entry.kind === "round" ? html`<form class="stack" method="post" novalidate>
${hidden(form, "round", change)}
<fieldset id="caller" class="hands">
<legend class="quiet">Mark who called, and correct any hand.</legend>
${line.scores.filter((each) => each.state !== "absent").map((each) => html`${hand_row(view, entry, each.player)}`)} </fieldset>
${false_call(view, ($.truthy(form.problems) ? form.typed.false_call : entry.false_call))}
<button class="primary">Save the correction</button>
</form>
` : html`<p class="lead">${entry_text(view.game, entry)}</p>
${entry.kind === "join" ? html`<form class="stack" method="post" novalidate>
${hidden(form, "join", change)}
<input type="hidden" name="name" value="${entry.name}">
<label class="rule inline"><span>Starting total</span>${number_input(form, ["total-", entry.player].join(""), entry.total)}</label>
<button class="primary">Save the correction</button>
</form>
` : ""}`}${action(form, ({"kind": "correct", "target": line.id, "was": entry, "value": null}), ($.truthy(line.outcome) ? html`Delete this round` : html`Delete this entry`), "danger")}
`)(view.form, line.entry, (view.form.typed.change ?? $.json(({"kind": "correct", "target": line.id, "was": line.entry}))));
export const hand_row = (view, entry, player) => html`<div>
<label class="check"><input type="radio" name="caller" value="${player}"${($.string((view.form.typed.caller ?? entry.caller)) === $.string(player) ? " checked" : "")}> ${view.game.names[player]}</label>
${number_input(view.form, ["hand-", player].join(""), (entry.hands[player] ?? ""), html`${view.game.names[player]}’s hand`)}
</div>
`;
export const players = (view) => html`${view.board.standings.map((each) => html`<details class="panel"${(($.defined(view.form.typed[["name-", each.player].join("")]) || $.defined(view.form.typed[["total-", each.player].join("")])) ? " open" : "")}>
<summary>${each.name} <small>${(each.status === "out" ? html`Out` : (each.status === "left" ? html`Left the table` : ""))}</small></summary>
${player_forms(view, each)}
</details>
`)}${!($.truthy(view.board.over)) ? html`<form class="panel" method="post" novalidate>
<h2>Add a player</h2>
${hidden(view.form, "join", $.json(({"kind": "add", "target": view.last_entry})))}
<label class="rule">Name <input id="name" name="name" value="${view.form.typed.name}" autocomplete="off" autocapitalize="words"${invalid(view.form, "name")}></label>
<label class="rule inline"><span>Starting total <small>Usually the highest still in.</small></span>${number_input(view.form, ["total-", view.newcomer].join(""), view.joining_total)}</label>
<button class="primary">Add to the game</button>
</form>
` : ""}`;
export const player_forms = (view, standing) => ((form, player, game) => html`<form class="row" method="post" novalidate>
${hidden(form, "rename", $.json(({"kind": "rename", "target": player, "was": standing.name})))}
<label>Name <input id="name-${player}" name="name-${player}" value="${(form.typed[["name-", player].join("")] ?? standing.name)}" autocomplete="off"${invalid(form, ["name-", player].join(""))}></label>
<button>Rename</button>
</form>
<form class="row" method="post">
${hidden(form, "seat", $.json(({"kind": "reseat", "was": game.seats})))}
<label>Seat
<select name="seat-${player}">
<option value="0">First</option>
${game.seats.filter((other) => other !== player).map((other, $i, $all) => html` <option value="${($i + 1)}"${(game.seats[($i + 1)] === player ? " selected" : "")}>After ${game.names[other]}</option>
`)} </select>
</label>
<button>Move</button>
</form>
${(standing.status === "in" && !($.truthy(view.board.over))) ? html`${action(form, ({"kind": "add", "target": view.last_entry, "value": ({"kind": "leave", "player": player})}), html`${standing.name} leaves`)}
` : !($.truthy(view.board.over)) ? html`<form class="row" method="post" novalidate>
${hidden(form, "join", $.json(({"kind": "add", "target": view.last_entry})))}
<label>Starting total ${number_input(form, ["total-", player].join(""), (standing.status === "left" ? standing.total : view.joining_total))}</label>
<button>Bring back</button>
</form>
` : ""}`)(view.form, standing.player, view.game);
export const game_list = (games) => html`${$.truthy(games) ? html`<h2>Your games</h2>
<ul class="menu games">
${games.map((game) => html` <li><a href="${game.address}">
<span>${listed(game.names)}
<small>${$.day(game.started)} ·
${$.truthy(game.over) ? html`${winners(game.best)}
` : html`Round ${(game.rounds + 1)}
${$.truthy(game.best) ? html`· ${($.singular($.length(game.best)) ? html`${listed(game.best)} leads` : html`${listed(game.best)} lead`)}` : ""}`} </small>
</span>
${!($.truthy(game.over)) ? html`<b>Resume</b>` : ""} </a></li>
`)}</ul>
` : ""}`;
export const rule_name = (key) => html`${({"limit": html`Out at`, "call_at": html`Call at`, "reduction": html`Halving`, "ending": html`The game ends`, "round_count": html`Number of rounds`, "reduction_at": html`Totals that go back`, "out_when": html`At exactly the limit`, "penalty": html`Assaf penalty`, "penalty_kind": html`A caught caller takes`, "assaf_zero": html`In an Assaf, who scores 0`, "starter": html`Who starts a round`, "hand_size": html`Cards dealt`})[key]}`;
export const rules_in_force = (rules) => html`${rules.ending === "rounds" ? html`${($.singular(rules.round_count) ? html`${rules.round_count} round` : html`${rules.round_count} rounds`)}
` : rules.out_when === "exceed" ? html`Out above ${rules.limit}
` : html`Out at ${rules.limit}
`}${rules.ending === "first_out" ? html`(ends the game) ` : ""}· call at ${rules.call_at}
${rules.reduction === "halve" ? html`· halving` : rules.reduction === "minus_50" ? html`· minus 50` : ""}`;
export const table_rules = (rules) => html`<ul class="table-rules">
${table_rule(rules, ["hand_size"], html`Each player is dealt ${rules.hand_size} cards.`)}
${table_rule(rules, ["call_at"], html`You may call Yaniv with ${rules.call_at} or less.`)}
${table_rule(rules, ["penalty", "penalty_kind"], (rules.penalty_kind === "flat" ? html`A caller who is caught takes ${rules.penalty}, whatever their hand.` : html`A caller who is caught takes their hand plus ${rules.penalty}.`))}
${table_rule(rules, ["assaf_zero"], ({"lowest": html`Of those who catch the caller, only the lowest scores 0, ties included.`, "all": html`Everyone who catches the caller scores 0.`, "none": html`Those who catch the caller still score their hand.`})[rules.assaf_zero])}
${table_rule(rules, ["reduction"], reduction_rule(rules))}
${rules.ending === "rounds" ? html` ${table_rule(rules, ["ending"], ($.singular(rules.round_count) ? html`Nobody goes out. The lowest total after ${rules.round_count} round wins.` : html`Nobody goes out. The lowest total after ${rules.round_count} rounds wins.`))}
` : html` ${table_rule(rules, ["limit", "out_when"], (rules.out_when === "exceed" ? html`You are out once your total goes above ${rules.limit}.` : html`You are out once your total reaches ${rules.limit}.`))}
${table_rule(rules, ["ending"], (rules.ending === "first_out" ? html`The game stops as soon as someone is out, and the lowest total wins.` : html`The last player left wins.`))}
`} ${table_rule(rules, ["starter"], (rules.starter === "next_seat" ? html`The start moves one seat on with each round.` : html`The winner of a round starts the next.`))}
</ul>
`;
export const table_rule = (rules, keys, sentence) => html`<li>${sentence}${keys.filter((key) => rules[key] !== STANDARD[key]).map((key, $i, $all) => html`${$.truthy(($i === 0)) ? html` <mark>differs from the guide</mark>` : ""}`)}</li>
`;
export const reduction_rule = (rules) => ((step, top) => html`${(rules.reduction === "none" || top < step) ? html`Totals never go down.
` : ((marks) => html`${(rules.reduction === "halve" ? html`Land exactly on ${marks} and your total is halved.` : html`Land exactly on ${marks} and your total drops by 50.`)}
`)((top < (step * 2) ? step : (rules.reduction_at === "50_and_100" ? html`50 or 100` : (rules.ending === "rounds" ? html`a multiple of ${step}` : html`a multiple of ${step} up to ${top}`))))}`)((rules.reduction_at === "every_100" ? 100 : 50), (rules.ending === "rounds" ? 1000 : rules.limit));
export const at_your_table = (rules) => html`<h2>At your table</h2>
${table_rules(rules)}
`;
export const keypad = () => html`<div class="keypad" role="group" aria-label="Keypad">
${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => html`<button type="button" data-key="${digit}">${digit}</button>`)} <button type="button" data-key="Backspace" aria-label="Erase"><svg viewBox="0 0 24 24" aria-hidden="true"><use href="${asset("icons/sprites.svg")}#erase"/></svg></button>
<button type="button" data-key="0">0</button>
<button type="button" data-key="Enter" data-next="Next" data-save="Save">Next</button>
<span class="unseen" role="status"></span>
</div>
`;
export const counter_dialog = (rules, hand, calling) => html`<dialog aria-label="Hand counter"${($.truthy(calling) ? " data-calling" : "")}>
<h2>${hand}</h2>
${counter(rules)}
<form class="actions" method="dialog">
<button>Close</button>
<button class="primary" value="use">Use this hand</button>
</form>
</dialog>
`;
export const preview_note = (line, score, called) => html`${!($.truthy(score)) ? html`${($.truthy(called) ? html`Called Yaniv` : "")}
` : $.truthy(score.reduced) ? html`<b class="good">Exactly ${(score.before + score.points)}: back to ${score.total}</b>
` : $.truthy(score.out) ? html`<b class="bad">Out</b>
` : (score.player === line.entry.caller && line.outcome.kind === "yaniv") ? html`<b class="good">Yaniv!</b>
` : score.player === line.entry.caller ? html`<b class="bad">Failed call: +${score.points}</b>
` : line.outcome.catchers.includes(score.player) ? html`<b class="good">Assaf!</b>
` : ""}`;
export const preview_total = (line, score) => html`<small>${score.before} →</small> <span class="${($.truthy(score.reduced) ? "good" : (($.truthy(score.out) || (score.player === line.entry.caller && line.outcome.kind !== "yaniv")) ? "bad" : ""))}">${score.total}</span>
`;
export const preview_verdict = (game, line, problem, stale, next_hand, calling) => html`${$.truthy(problem) ? html`${problem_text(problem)}
` : $.truthy(stale) ? html`The game has changed on another phone. Finish typing, and Save will compare the two.
` : $.truthy(line) ? html`${round_story(game, line)}
` : html`${next_hand}${$.truthy(calling) ? html` <small>For a false call of 10 or more, tap its box first.</small>` : ""}
`}`;
export const bar = (title, back = "", links = [], hrefs = null) => html`<header class="bar">
<a class="home-link" href="/" aria-label="Home"><img src="${asset("icons/icon.svg")}" alt="" width="28" height="28"></a>
<h1 tabindex="-1">${title}</h1>
<nav>
${links.map(([href, label]) => html`<a href="${href}">${label}</a>`)} ${($.truthy(back) ? back_link(back) : "")}
${language_switch(hrefs)}
</nav>
</header>
`;
export const back_link = (address) => html`<a class="back" href="${address}">Back to game</a>
`;
export const language_switch = (hrefs = null) => html`${LANGUAGES.filter(([code, name]) => code !== language()).map(([code, name]) => html`<a class="language" href="${($.truthy(hrefs) ? hrefs[code] : ["?lang=", code].join(""))}" lang="${code}" hreflang="${code}">${code}<span class="unseen"> ${name}</span></a>
`)}`;
export const listed = (items, names = null) => html`${items.map((item, $i, $all) => html`${!($.truthy(($i === 0))) ? html`${($.truthy(($i === $all.length - 1)) ? [" ", html`and`, " "].join("") : ", ")}` : ""}${($.truthy(names) ? names[item] : item)}`)}`;
export const tokens = (form) => html`<input type="hidden" name="csrf_token" value="${form.token}">
<input type="hidden" name="nonce" value="${form.nonce}">
`;
export const hidden = (form, reader, change) => html`${tokens(form)}
<input type="hidden" name="form" value="${reader}">
<input type="hidden" name="change" value="${change}">
`;
export const action = (form, change, label, style = "", reader = "ready") => html`<form method="post">
${hidden(form, reader, $.json(change))}
<button class="${style}">${label}</button>
</form>
`;
export const invalid = (form, name) => html`${form.problems.filter((problem) => problem.field === name).map((problem) => html` aria-invalid="true" aria-describedby="problem-${name}"`)}`;
export const number_input = (form, name, value = "", label = "") => html`<input id="${name}" name="${name}" class="number" inputmode="numeric" autocomplete="off" value="${(form.typed[name] ?? value)}"${$.truthy(label) ? html` aria-label="${label}"` : ""}${invalid(form, name)}>
`;
export const sharer = (text, label, shown) => html`<div class="sharer">
<textarea readonly rows="${($.truthy(shown) ? 2 : 6)}" aria-label="${label}"${(!($.truthy(shown)) ? " hidden" : "")}>${text}</textarea>
<button type="button" class="scripted" data-share>${label}</button>
<p class="quiet" role="status"><span data-copied hidden>Copied. Paste it into a message.</span><span data-shown hidden>Copy this, and paste it into a message.</span></p>
</div>
`;
export const round_form = (view) => ((form) => html`<form id="round" class="play" method="post" action="${view.address}" novalidate>
 ${hidden(form, "round", ((form.typed.form === "round" && $.truthy(form.typed.change)) ? form.typed.change : $.json(({"kind": "add", "target": view.last_entry}))))}
${problem_list(form.problems)}
${standings(view)}
<div class="dock">
${notice(view)}
<fieldset id="caller">
<legend><h2>Who called Yaniv?</h2></legend>
<div class="choices callers">
${view.board.standings.filter((each) => (each.status === "in" || form.typed.caller === $.string(each.player))).map((each) => html` <label><input type="radio" name="caller" value="${each.player}"${(form.typed.caller === $.string(each.player) ? " checked" : "")}>${each.name}</label>
`)} </div>
</fieldset>
<div class="verdict"><p role="status"></p>${false_call(view, form.typed.false_call)}</div>
<button class="primary save" type="submit">Save the round</button>
</div>
</form>
`)(view.form);
export const false_call = (view, checked) => html`<label class="check false-call"><input id="false_call" type="checkbox" name="false_call"${($.truthy(checked) ? " checked" : "")}> False call (above ${view.game.rules.call_at})</label>
`;
export const standings = (view) => html`<ol class="standings"${$.length(view.board.standings) > 4 ? html` tabindex="0"` : ""}>
${view.board.standings.map((each) => html` <li data-player="${each.name}" data-total="${each.total}" data-status="${each.status}"${(($.number(each.out_with) && each.out_with <= 20) ? " data-danger" : "")}>
<div class="who">
<b class="name">${each.name}</b>
<span class="tags">
${$.truthy(each.leads) ? html`<b>leads</b> ` : ""}${each.player === view.board.starter ? html`<b>starts</b> ` : ""}${each.player === view.board.dealer ? html`<span>deals</span>` : ""} </span>
<small class="hint">${hint(each)}</small>
<small class="note"></small>
${(each.status === "in" && view.game.rules.ending !== "rounds") ? html` <svg class="gauge" viewBox="0 0 ${view.game.rules.limit} 1" preserveAspectRatio="none" aria-hidden="true"><rect width="${each.total}" height="1"/></svg>
` : ""} </div>
${($.truthy(view.scoring) && (each.status === "in" || $.truthy(view.form.typed[["hand-", each.player].join("")]))) ? html` ${number_input(view.form, ["hand-", each.player].join(""), "", html`${each.name}’s hand`)}
` : ""} <span class="total">${each.total}</span>
</li>
`)}</ol>
`;
export const hint = (standing) => html`${standing.status === "out" ? html`Out` : standing.status === "left" ? html`Left the table` : ""}${$.number(standing.out_with) ? html`Out with ${standing.out_with} more${($.truthy(standing.reduced_with) ? " · " : "")}` : ""}${$.truthy(standing.reduced_with) ? html`Exactly +${standing.reduced_with}: back to ${standing.reduced_to}` : ""}`;
export const notice = (view) => html`${($.truthy(view.undone) || view.last_change.kind !== "create") ? html`<p class="notice${((($.truthy(view.last_line) && $.truthy(view.last_line.outcome)) && view.last_line.outcome.kind !== "yaniv") ? " bad" : "")}" tabindex="-1">
<span>${last_change(view)}</span>
${($.truthy(view.scoring) && view.last_change.kind !== "create") ? html`<button class="link" form="undo" name="change" value="${$.json(({"kind": "undo", "target": view.last_change.id}))}">Undo</button>` : ""}</p>
` : ""}`;
export const problem_list = (problems) => html`${$.truthy(problems) ? html`<div class="problems" role="alert" tabindex="-1">
<h2>Not saved yet</h2>
<ul>
${problems.map((problem) => html` <li>${$.truthy(problem.field) ? html`<a id="problem-${problem.field}" href="#${problem.field}">${problem_text(problem)}</a>` : html`${problem_text(problem)}`}</li>
`)} </ul>
</div>
` : ""}`;
export const problem_text = (problem) => ((kind, name, most) => html`${kind === "no_caller" ? html`Choose who called Yaniv.
` : kind === "hand_blank" ? html`${name}’s hand is missing. Type 0 if it is worth nothing.
` : kind === "hand_negative" ? html`${name}’s hand cannot be negative.
` : kind === "hand_decimal" ? html`${name}’s hand must be a whole number.
` : kind === "hand_not_a_number" ? html`${name}’s hand must be a number, in digits.
` : kind === "hand_out_of_range" ? html`${name}’s hand is too high: a hand is worth ${most} at most.
` : kind === "one_hand" ? html`A round needs at least two hands.
` : kind === "high_call" ? html`${name} needs ${most} or less to call. Correct the hand, or record a false call.
` : kind === "not_in" ? html`${name} is no longer in the game, and cannot call or score.
` : kind === "already_in" ? html`${name} is already in the game.
` : kind === "unknown_player" ? html`That player is not at this table.
` : kind === "total" ? html`${name}’s total must be a whole number from 0 to ${most}.
` : kind === "game_over" ? html`The game is over. To go on, undo or delete its last entry, or change the house rules.
` : kind === "game_full" ? html`A game holds ${most} entries at most.
` : kind === "too_many_changes" ? html`A game takes ${most} changes at most. Save its file and import it to go on.
` : kind === "blank_name" ? html`Type the player’s name.
` : kind === "long_name" ? html`“${name}…” is too long: a name has ${most} characters at most.
` : kind === "same_name" ? html`Two players are called ${name}. Add an initial to tell them apart.
` : kind === "few_players" ? html`Yaniv needs at least two players.
` : kind === "many_players" ? html`A table seats ${most} players at most.
` : kind === "rule_range" ? html`“${rule_name(problem.field)}” takes a whole number from ${problem.least} to ${most}.
` : kind === "rule_choice" ? html`“${rule_name(problem.field)}” takes one of the choices offered.
` : html`This change could not be understood. Reload the page and try again.
`}`)(problem.kind, problem.name, problem.most);
export const confirm_screen = (view, change, consequences) => html`${bar(html`Before you save`)}
<main class="page">
<p class="lead">This changes how the game went:</p>
<ul class="panel consequences">
${consequences.map((consequence) => html`<li>${consequence_text(view.game, consequence)}</li>`)} </ul>
<p class="quiet">Nothing entered is lost, and you can undo it afterwards.</p>
<div class="actions">
${action(view.form, change, html`Apply the change`, "primary", "confirmed")}
<a class="button" href="${view.address}">Leave as it is</a>
</div>
</main>
`;
export const conflict_screen = (view, conflict, waiting) => html`${bar(html`Two versions`)}
<main class="page">
<p class="lead">
${view.board.lines.filter((line) => ($.truthy(line.outcome) && line.id === conflict.their_id)).map((line) => html`Round ${line.number}. `)} The game has changed in the meantime. Which version is right?
</p>
<div class="versions">
<section class="panel">
<h2>Already saved</h2>
${$.truthy(conflict.theirs) ? html`${version(view.game, conflict.mine.kind, conflict.theirs, conflict.mine.value)}
` : conflict.mine.kind === "undo" ? html`<p>Something else was entered since. The score sheet can correct any round.</p>
` : html`<p>The entry before yours was deleted or undone.</p>
`} </section>
<section class="panel">
<h2>Yours</h2>
${version(view.game, conflict.mine.kind, conflict.mine.value, conflict.theirs)}
</section>
</div>
<div class="stack">
<a class="button" href="${view.address}" data-action="discard">Keep what is saved</a>
${$.truthy(conflict.instead) ? html`${action(view.form, conflict.instead, html`Use mine instead`)}` : ""}${($.truthy(conflict.afterwards) && !($.truthy(view.board.over))) ? html` ${action(view.form, conflict.afterwards, (conflict.afterwards.value.kind === "round" ? html`Add mine as the next round` : html`Add mine as well`))}
` : ""} </div>
${also_waiting(waiting)}
</main>
`;
export const refusal_screen = (view, change, problems, waiting) => html`${bar(html`Not accepted`)}
<main class="page">
<p class="lead">This was entered on this phone, and the game cannot take it as it is. It is kept until you decide.</p>
${problem_list(problems)}
${(change.kind === "add" && change.value.kind === "round") ? html` <form class="stack" method="post" novalidate>
${hidden(view.form, "round", $.json(({"id": change.id, "kind": "add", "target": view.last_entry})))}
<fieldset id="caller" class="hands">
<legend class="quiet">Mark who called, and correct any hand.</legend>
${view.board.standings.filter((each) => (each.status === "in" || $.number(change.value.hands[each.player]))).map((each) => html`${hand_row(view, change.value, each.player)}`)} </fieldset>
${false_call(view, ($.truthy(view.form.problems) ? view.form.typed.false_call : change.value.false_call))}
<button class="primary">Save the round</button>
</form>
` : html` <div class="panel">${version(view.game, change.kind, change.value)}</div>
<button class="primary" data-action="retry">Try again</button>
`} <button class="danger" data-action="discard">Delete it</button>
${also_waiting(waiting)}
</main>
`;
export const also_waiting = (count) => html`${$.truthy(count) ? html`<p class="quiet">${($.singular(count) ? html`${count} later change is waiting, and will be checked again after your choice.` : html`${count} later changes are waiting, and will be checked again after your choice.`)}</p>` : ""}`;
export const version = (game, kind, value, other = null) => html`${kind === "undo" ? html`<p>Undo the last change.</p>
` : kind === "create" ? html`<p>${listed(value.players)}</p>
` : kind === "amend" ? html`${table_rules(value)}
` : kind === "rename" ? html`<p>${value}</p>
` : kind === "reseat" ? html`<p>${listed(value, game.names)}</p>
` : !($.truthy(value)) ? html`<p>Delete this entry</p>
` : html`<p>${entry_text(game, value, true)}</p>
${value.kind === "round" ? html`<dl>${game.seats.filter((player) => $.number(value.hands[player])).map((player) => html`<dt>${game.names[player]}</dt><dd${((($.truthy(other) && $.truthy(other.hands)) && other.hands[player] !== value.hands[player]) ? " data-differs" : "")}>${value.hands[player]}</dd>`)}</dl>
` : ""}`}`;
export const result = (view) => html`<h2 class="winner">${winners(view.board.winners, view.game.names)}</h2>
<ol class="standings ranking">
${view.board.ranking.map((each, $i, $all) => html` <li data-player="${each.name}" data-total="${each.total}">
<span class="rank">${each.rank}</span>
<div class="who">
<b class="name">${each.name}</b>
${view.board.standings.map((other, $i, $all) => html`${($.truthy(view.chart) && other.player === each.player) ? html` <svg class="curve swatch" data-seat="${(($i + 1) - 1)}" viewBox="0 0 36 8" aria-hidden="true"><path d="M0 4h36"/></svg>
` : ""}`)} <small class="hint">
${each.status === "out" ? html`Out in round ${view.board.lines[(each.gone_at - 1)].number} · ` : each.status === "left" ? html`Left the table · ` : ""}${$.truthy(each.calls) ? html`${($.singular(each.calls) ? html`${each.calls} call` : html`${each.calls} calls`)}, ${($.singular(each.calls_lost) ? html`${each.calls_lost} failed` : html`${each.calls_lost} failed`)}` : html`No calls`} </small>
</div>
<span class="total">${each.total}</span>
</li>
`)}</ol>
<div class="dock">
${notice(view)}
<div class="actions">
${$.truthy(view.scoring) ? html`${rematch(view)}` : ""} ${sharer(result_text(view), html`Share the result`, false)}
</div>
${$.truthy(view.chart) ? html`${chart(view, view.chart)}` : ""}</div>
`;
export const result_text = (view) => html`Yaniv · ${winners(view.board.winners, view.game.names)}
${view.board.ranking.map((each) => html`${each.rank}. ${each.name} · ${each.total}
`)}`;
export const rematch = (view) => html`<form method="post" action="/new">
${tokens(view.form)}
${view.rematch.map((name, $i, $all) => html`<input type="hidden" name="players-${(($i + 1) - 1)}" value="${name}">`)}${RULE_KEYS.map((key) => html`<input type="hidden" name="${key}" value="${view.game.rules[key]}">`)} <button class="primary">Rematch</button>
</form>
`;
export const chart = (view, plot) => html`<figure class="chart">
<svg viewBox="-32 -12 348 198" role="img" aria-label="Each player’s total, round by round. The score sheet has the same figures.">
<path class="axis" d="M0 0V160H280"/>
<text class="scale" x="-5" y="163">0</text>
<text class="scale" x="280" y="176">Round ${view.board.rounds}</text>
${view.game.rules.ending === "rounds" ? html` <text class="scale" x="-5" y="3">${plot.top}</text>
` : html` <path class="limit" d="M0 ${plot.limit_y}H280"/>
<text class="scale bad" x="-5" y="${(plot.limit_y + 3)}">${view.game.rules.limit}</text>
`}${plot.curves.map((curve) => html` <g class="curve" data-seat="${curve.seat}">
<polyline points="${curve.points.map((point) => html`${point.x},${point.y} `)}"/>
${curve.points.filter((point) => $.truthy(point.mark)).map((point) => html`${chart_mark(point.mark, point.x, point.y)}`)} <text x="${(curve.label.x + 7)}" y="${(curve.label.y + 4)}">${curve.name}</text>
</g>
`)} </svg>
<figcaption>
<span><svg viewBox="-6 -6 12 12" aria-hidden="true">${chart_mark("assaf", 0, 0)}</svg> Failed call</span>
${view.game.rules.reduction !== "none" ? html` <span><svg viewBox="-6 -6 12 12" aria-hidden="true">${chart_mark("reduction", 0, 0)}</svg> Total goes back</span>
` : ""} </figcaption>
</figure>
`;
export const chart_mark = (kind, x, y) => html`${kind === "assaf" ? html`<path class="mark" d="M${x} ${y}m0-5 5 9h-10z"/>` : html`<circle class="mark" cx="${x}" cy="${y}" r="4"/>`}`;
export const game_title = (game) => html`${listed(game.seats, game.names)} · Yaniv Scorer`;
export const game_screen = (view, screen, entry_id) => html`${screen === "play" ? html`${play_screen(view)}
` : html`${bar(({"sheet": html`Score sheet`, "more": html`More`, "players": html`Players`, "house-rules": html`House rules`, "entry": html`Correction`})[screen], view.address)}
<main class="page${(screen === "sheet" ? " wide" : "")}">
<div id="trouble"></div>
${problem_list(view.form.problems)}
${screen === "sheet" ? html`${sheet_screen(view)}
` : screen === "more" ? html`${menu(view)}
` : screen === "players" ? html`${players(view)}
` : screen === "house-rules" ? html`${house_rules_screen(view)}
` : html`${entry_screen(view, entry_id)}
`}</main>
`}`;
export const play_screen = (view) => ((address, board, rules) => html`${bar(($.truthy(board.over) ? html`Result` : html`Round ${(board.rounds + 1)}`), "", [[[address, "/sheet"].join(""), html`Sheet`], [rules, html`Rules`], [[address, "/more"].join(""), html`More`]])}
<main class="table">
<div class="strip">
<span>${rules_in_force(view.game.rules)}</span>
<span id="status" role="status">${sync_status(($.truthy(view.scoring) ? "saved" : "watching"))}</span>
<div class="tools">
<button class="link" data-action="count">Count</button>
<a class="button link" href="${rules}">Rules</a>
<button class="link" data-action="back">Back</button>
</div>
</div>
<div id="trouble"></div>
${($.truthy(view.scoring) && (!($.truthy(board.over)) || view.form.typed.form === "round")) ? html`${round_form(view)}
` : html` <div class="play">
${problem_list(view.form.problems)}
${$.truthy(board.over) ? html`${result(view)}` : html`${standings(view)}<div class="dock">${notice(view)}</div>`} </div>
`}${$.truthy(view.scoring) ? html`<form id="undo" method="post" action="${address}">${tokens(view.form)}</form>` : ""} <div class="beside"></div>
</main>
`)(view.address, view.board, ["/", language(), "/rules?game=", view.address].join(""));
export const latest_rounds = (view, lines) => html`<h2>Latest rounds</h2>
${($.truthy(lines) ? sheet(view, lines) : html`No rounds yet.`)}
`;
export const sheet_screen = (view) => html`${$.truthy(view.board.lines) ? html`<p class="quiet">Each total, with the round’s points below it. ${($.truthy(view.scoring) ? html`Tap a round’s number to correct it.` : "")}</p>
${sheet(view, view.board.lines)}
` : html`<p class="lead">No rounds yet.</p>
`}`;
export const menu = (view) => html`<ul class="menu">
${$.truthy(view.scoring) ? html` ${menu_item(view, "/players", html`Players`, html`Join, leave, come back, rename, change seat`)}
${menu_item(view, "/house-rules", html`House rules`, rules_in_force(view.game.rules))}
` : ""} ${menu_item(view, "/share", html`Share`, html`Let the table follow on their own phones`)}
${menu_item(view, "/export.json", html`Save the game file`, html`To keep, or to import on another phone`)}
${menu_item(view, "/export.csv", html`Save the score sheet`, html`A CSV file, for a spreadsheet`)}
${$.truthy(view.scoring) ? html`${menu_item(view, "/remove", html`Remove the game`, html`From this phone, or for everyone`)}` : ""}</ul>
${($.truthy(view.scoring) && !($.truthy(view.board.over))) ? html`${action(view.form, ({"kind": "add", "target": view.last_entry, "value": ({"kind": "stop"})}), html`Stop the game here`)}
<p class="quiet">The lowest total still in wins. You can undo this.</p>
` : ""}`;
export const menu_item = (view, path, label, hint) => html`<li><a href="${view.address}${path}"><span>${label} <small>${hint}</small></span></a></li>
`;
export const house_rules_screen = (view) => html`<p class="quiet">New rules apply to the whole game. You will see what that changes before it is saved.</p>
<form class="stack" method="post" novalidate>
${hidden(view.form, "rules", (view.form.typed.change ?? $.json(({"kind": "amend", "was": view.game.rules}))))}
${rule_chooser(view.form, view.game.rules)}
<button class="primary floating">Save the rules</button>
</form>
`;
export const entry_screen = (view, entry_id) => html`${view.board.lines.filter((line) => line.id === entry_id).length ? view.board.lines.filter((line) => line.id === entry_id).map((line) => html`${$.truthy(line.outcome) ? html`<h2>Round ${line.number}</h2>` : ""}${correction(view, line)}
`) : html`<p class="lead">This entry was deleted or undone.</p>
`}<a class="button" href="${view.address}/sheet">Back to the score sheet</a>
`;
export const sync_status = (state) => html`<span data-state="${state}">${({"saved": html`Saved`, "sending": html`Sending…`, "waiting": html`On this phone, waiting for signal`, "unstored": html`Not saved yet: keep this page open`, "local": html`On this phone only`, "watching": html`Watching`, "behind": html`May be out of date`})[state]}</span>
`;
export const trouble = (kind, scoring) => html`<p class="notice bad">
${kind === "storage" ? html`This phone’s storage is full or blocked, so rounds are only saved while you have signal.
` : kind === "missing" ? html`<span>The server no longer has this game.</span>
${$.truthy(scoring) ? html`<button class="link" data-action="resend">Send it again</button>` : ""}` : html`<span>This game was deleted for everyone.</span>
${$.truthy(scoring) ? html`<button class="link" data-action="copy">Keep my copy</button> <button class="link" data-action="forget">Delete it</button>` : ""}`}</p>
`;
export const new_screen = (form, habits) => html`${bar(html`New game`, "", [[["/", language(), "/rules"].join(""), html`Rules`]])}
<main class="page">
${problem_list(form.problems)}
<form id="new" class="stack" method="post" action="/new" novalidate>
${tokens(form)}
<fieldset>
<legend><h2>Who is playing?</h2></legend>
<p class="quiet">Up to 10, clockwise. The first player starts.</p>
<div class="names">
${[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((row) => ((name, label) => html` <input id="${name}" name="${name}" value="${form.typed[name]}" placeholder="${label}" aria-label="${label}" autocomplete="off" autocapitalize="words" enterkeyhint="next" list="recent"${invalid(form, name)}>
`)(["players-", row].join(""), html`Player ${(row + 1)}`))} <p class="quiet">With more than six players, shuffle in a second pack.</p>
</div>
<datalist id="recent">${habits.names.map((name) => html`<option value="${name}"></option>`)}</datalist>
${$.truthy(habits.names) ? html` <div class="recent scripted" role="group" aria-label="Recent players">
${habits.names.map((name) => html`<button type="button" data-name="${name}">+ ${name}</button>`)} </div>
` : ""} </fieldset>
${rule_chooser(form, habits.rules)}
<button class="primary floating">Start the game</button>
</form>
</main>
`;
export const rule_chooser = (form, rules) => html`<div class="pair">
${number_choice(form, rules, "limit", ["100", "200"], html`The total that eliminates.`)}
${number_choice(form, rules, "call_at", ["5", "7"], html`The most a caller holds.`)}
</div>
${choice(form, rules, "reduction", html`On exactly 50 or 100, a total goes back.`, [["none", html`No`], ["halve", html`Halve`], ["minus_50", html`Minus 50`]])}
${choice(form, rules, "ending", html`The lowest total still in wins.`, [["last_standing", html`With one player left`], ["first_out", html`When one is out`], ["rounds", html`After set rounds`]])}
<div class="round-count">${number_rule(form, "round_count", rules.round_count, html`From 1 to 100, with nobody going out.`)}</div>
<details class="panel"${($.truthy(form.typed.limit_other) || $.truthy(form.typed.call_at_other)) ? html` open` : html`${form.problems.filter((problem) => problem.field === "penalty").map((problem) => html` open`)}`}>
<summary>More house rules</summary>
${number_rule(form, "limit", "", html`Another limit, from 20 to 1,000.`, "_other")}
${number_rule(form, "call_at", "", html`Another value, from 1 to 15.`, "_other")}
${choice(form, rules, "out_when", html`At some tables you must go past it.`, [["reach", html`You are out`], ["exceed", html`You stay in`]])}
${choice(form, rules, "reduction_at", html`Only matters with halving.`, [["50_and_100", html`50 and 100`], ["every_50", html`Every 50`], ["every_100", html`Every 100`]])}
${number_rule(form, "penalty", rules.penalty, html`What a failed call costs, from 0 to 100.`)}
${choice(form, rules, "penalty_kind", html`Whether their hand is added.`, [["plus_hand", html`Hand and penalty`], ["flat", html`Penalty alone`]])}
${choice(form, rules, "assaf_zero", html`Among those at or under the caller.`, [["lowest", html`The lowest`], ["all", html`All of them`], ["none", html`Nobody`]])}
${choice(form, rules, "starter", html`From the second round on.`, [["winner", html`The last winner`], ["next_seat", html`The next seat`]])}
${choice(form, rules, "hand_size", html`To each player, every round.`, [["5", "5"], ["7", "7"]])}
</details>
`;
export const number_choice = (form, rules, key, usual, hint) => ((value, first, second) => html`${choice(form, rules, key, hint, ((usual.includes(value) || !($.truthy(value))) ? [first, second] : [first, second, [value, value]]))}
`)($.string((form.typed[key] ?? rules[key])), [usual[0], usual[0]], [usual[1], usual[1]]);
export const choice = (form, rules, key, hint, options) => html`<fieldset id="${key}" class="rule">
<legend>${rule_name(key)} <small>${hint}</small></legend>
<div class="choices">
${options.map(([value, label]) => html` <label><input type="radio" name="${key}" value="${value}"${(value === $.string((form.typed[key] ?? rules[key])) ? " checked" : "")}>${label}</label>
`)} </div>
</fieldset>
`;
export const number_rule = (form, key, value, hint, suffix = "") => html`<label class="rule inline"><span>${rule_name(key)} <small>${hint}</small></span>${number_input(form, [key, suffix].join(""), value)}</label>
`;
export const sheet = (view, lines) => html`<div class="scroller" role="region" aria-label="Score sheet" tabindex="0">
<table class="sheet">
<thead><tr><th scope="col"><span class="unseen">Round</span></th>${view.game.seats.map((player) => html`<th scope="col">${view.game.names[player]}</th>`)}</tr></thead>
<tbody>
${lines.map((line) => html` <tr${(!($.truthy(line.counted)) ? " data-struck" : "")}>
<th scope="row">
${$.truthy(view.scoring) ? html`<a href="${view.address}/entry/${line.id}" aria-label="${($.truthy(line.outcome) ? html`Correct round ${line.number}` : html`Correct this entry`)}">${($.truthy(line.outcome) ? line.number : "…")}</a>
` : html`${($.truthy(line.outcome) ? line.number : "…")}`}${!($.truthy(line.counted)) ? html`<span class="unseen">This does not count.</span>` : ""} </th>
${line.scores.map((each) => html` <td>
${each.state === "scored" ? html`<b>${each.total}</b> <small>+${each.points}</small>
${each.player === line.entry.caller ? html`${line.outcome.kind === "yaniv" ? html`<i class="good">Yaniv</i>` : line.outcome.kind === "assaf" ? html`<i class="bad">Caught</i>` : html`<i class="bad">False call</i>`}` : line.outcome.catchers.includes(each.player) ? html`<i class="good">Assaf</i>
` : ""}${$.truthy(each.reduced) ? html`<i class="good">${(each.before + each.points)} → ${each.total}</i>` : $.truthy(each.out) ? html`<i class="bad">Out</i>` : ""}` : each.state === "struck" ? html`<s>${each.hand}</s>${$.truthy(line.counted) ? html`<span class="unseen">This does not count.</span>` : ""}` : each.state === "sat_out" ? html`<small>sat out</small>
` : ""} </td>
`)}${!($.truthy(line.outcome)) ? html`<td class="event" colspan="${$.length(view.game.seats)}">${entry_text(view.game, line.entry)}</td>` : ""} </tr>
`)} </tbody>
</table>
</div>
`;
export const story = (game, line) => html`${($.truthy(line.outcome) ? round_story(game, line) : entry_text(game, line.entry))}
${line.scores.map((each) => html`${$.truthy(each.reduced) ? html`${game.names[each.player]} lands on ${(each.before + each.points)} and goes back to ${each.total}.
` : $.truthy(each.out) ? html`${game.names[each.player]} is out on ${each.total}.
` : ""}`)}${(!($.truthy(line.counted)) ? html`This does not count.` : "")}
`;
export const round_story = (game, line) => ((outcome, hands, caller, name) => html`${outcome.kind === "yaniv" ? html`${name} called Yaniv with ${hands[caller]}.
` : outcome.kind === "assaf" ? html`Assaf! ${name} called with ${hands[caller]}, but ${game.names[outcome.winner]} had ${hands[outcome.winner]}: ${name} takes ${outcome.points[caller]}.
` : html`False call: ${name} had ${hands[caller]}, and takes ${outcome.points[caller]}.
`}`)(line.outcome, line.entry.hands, line.entry.caller, game.names[line.entry.caller]);
export const entry_text = (game, entry, as_typed = false) => html`${entry.kind === "round" ? html`${($.truthy(entry.false_call) ? html`False call by ${(game.names[entry.caller] ?? "?")}.` : html`Called by ${(game.names[entry.caller] ?? "?")}.`)}
` : entry.kind === "join" ? html`${(($.truthy(entry.name) && $.truthy(as_typed)) ? entry.name : game.names[entry.player])} joins on ${entry.total}.
` : entry.kind === "leave" ? html`${game.names[entry.player]} leaves the table.
` : html`The game was stopped.
`}`;
export const last_change = (view) => ((change, line, game) => html`${$.truthy(view.undone) ? html`${((view.undone.kind === "add" && view.undone.value.kind === "round") ? html`Round ${(view.board.rounds + 1)} undone.` : html`Change undone.`)}
${(change.kind !== "create" ? html`Before that:` : "")}
` : ""}${$.truthy(line) ? html`${change.kind === "correct" ? html`${($.truthy(line.outcome) ? html`Round ${line.number} corrected.` : html`Total corrected.`)}
` : $.truthy(line.outcome) ? html`Round ${line.number}.
` : ""}${story(game, line)}
` : change.kind === "correct" ? html`${(change.was.kind === "round" ? html`A round was deleted.` : html`An entry was deleted.`)}
` : change.kind === "amend" ? html`The house rules were changed.
` : change.kind === "rename" ? html`${change.was} is now called ${change.value}.
` : change.kind === "reseat" ? html`New seat order: ${listed(game.seats, game.names)}.
` : ""}`)(view.last_change, view.last_line, view.game);
export const winners = (players, names = null) => html`${($.truthy(players) ? ($.singular($.length(players)) ? html`${listed(players, names)} wins` : html`${listed(players, names)} share the win`) : html`Game over`)}`;
export const consequence_text = (game, consequence) => ((kind, name, number) => html`${kind === "reduction" ? html`${name}’s total would go back in round ${number}.
` : kind === "no_reduction" ? html`${(game.rules.reduction === "halve" ? html`${name} would no longer halve in round ${number}.` : html`${name} would no longer drop by 50 in round ${number}.`)}
` : kind === "out" ? html`${name} would go out in round ${number}.
` : kind === "no_out" ? html`${name} would no longer go out in round ${number}.
` : kind === "winners" ? html`${($.singular($.length(consequence.players)) ? html`${name} would win the game.` : html`${name} would share the win.`)}
` : kind === "sat_out" ? html`Some later hands would be missing. You can fill them in on the score sheet.
` : kind === "struck" ? html`The game would end sooner. Later rounds would stay on the sheet, struck through.
` : html`The game would no longer be over.
`}`)(consequence.kind, listed(consequence.players, game.names), consequence.round);