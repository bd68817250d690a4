// Enters a round: the caller, then each hand in turn, on the page's own keypad.

import { highestHand } from "../core/rules.js";
import "./counter.js";
import { fill, find, inputs, on, typedIn } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { isStale, preview } from "./preview.js";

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
