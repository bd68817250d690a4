// Handles a game's forms on the phone: store, redraw, and only then send.

import { consequences } from "../core/consequences.js";
import { replay } from "../core/history.js";
import { attempt, RefusedError } from "../core/problems.js";
import { admit } from "../core/referee.js";
import { score } from "../core/scoreboard.js";
import { view } from "../core/view.js";
import { enqueue, progress } from "../offline/queue.js";
import { isStored, read, update } from "../offline/store.js";
import { find } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { randomId, readChange, readNewGame } from "./forms.js";
import { insist } from "./keypad.js";
import { poll } from "./polling.js";
import { ask, go, redraw, refresh, route, shown, withForm } from "./screen.js";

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
