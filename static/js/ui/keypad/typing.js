// What each key does to the round being typed, and what that round would do. No DOM.

import { check } from "../../core/log/checks.js";
import { attempt, RefusedError } from "../../core/problems.js";
import { highestHand } from "../../core/scoring/rules.js";
import { score } from "../../core/scoring/scoreboard.js";
import { readChange } from "../forms/reading.js";
import { handOrder, isStale, nextDraft } from "./round-draft.js";

export class Typing {
  /** @param {GameState} state @param {Typed} draft */
  constructor(state, draft) {
    this.game = state.history.game;
    this.stale = isStale(state, draft);
    this.order = handOrder(state, draft);
    /** `started`: the next digit adds to the current hand, and does not replace it.
     * `tapped`: the cursor was moved out of its usual order, to correct something.
     * @type {Typed} */
    this.draft = { ...Object.fromEntries(this.order.map((name) => [name, ""])), ...draft };
    if (!this.order.includes(draft.current)) this.select(this.order[0], false);
  }

  get hand() {
    return this.draft[this.draft.current] ?? "";
  }

  get place() {
    return this.order.indexOf(this.draft.current);
  }

  get isCallers() {
    return this.draft.current === `hand-${this.draft.caller}`;
  }

  get nextBlank() {
    const others = [...this.order.slice(this.place + 1), ...this.order.slice(0, this.place)];
    return others.find((name) => !this.draft[name]);
  }

  /** The hand to type next: the next seat's or, after a correction, the first blank one. */
  get next() {
    const neighbour = this.order.at(this.place + 1);
    return this.draft.tapped ? (this.nextBlank ?? neighbour) : (neighbour ?? this.nextBlank);
  }

  /** Whether one more digit could still make the current hand a legal one. */
  get mayGrow() {
    const { started, tapped, false_call } = this.draft;
    const { rules } = this.game;
    const most = this.isCallers && !tapped && !false_call ? rules.call_at : highestHand(rules);
    return Boolean(started) && Number(this.hand) > 0 && Number(this.hand) * 10 <= most;
  }

  /** Typing a false call of 12 gives the caller 1 and the next player 2, since 1 is a legal call.
   * If that may have happened, this is the 12, and otherwise 0. */
  get splitCall() {
    const [call, second, ...others] = this.order.map((name) => this.draft[name]);
    const split = call === "1" && second?.length === 1 && !others.some(Boolean);
    return split && !this.draft.tapped && !this.isCallers ? Number(call + second) : 0;
  }

  joinCall() {
    const [caller, second] = this.order;
    if (!this.splitCall) return;
    Object.assign(this.draft, { [caller]: `${this.splitCall}`, [second]: "", false_call: "on" });
    this.select(second, false);
  }

  /** @param {string} name */
  select(name, tapped = true) {
    Object.assign(this.draft, { current: name, started: "", tapped: tapped ? "1" : "" });
  }

  /** Takes the current hand as it stands. */
  moveOn() {
    const next = this.next ?? this.draft.current;
    this.select(next, Boolean(this.draft.tapped) || this.order.indexOf(next) < this.place);
  }

  /** @param {string} digit */
  press(digit) {
    const before = this.draft.started ? this.hand.replace(/\D/g, "").slice(0, 2) : "";
    this.write(Number(before + digit), true);
  }

  /** Sets the current hand, and moves on if it is legal and complete. @param {number} hand */
  write(hand, started = false) {
    Object.assign(this.draft, { [this.draft.current]: `${hand}`, started: started ? "1" : "" });
    if (this.next && !this.mayGrow && hand <= highestHand(this.game.rules)) this.moveOn();
  }

  erase() {
    if (this.hand)
      Object.assign(this.draft, { [this.draft.current]: this.hand.slice(0, -1), started: "1" });
    else if (this.place) this.select(this.order[this.place - 1]);
    else this.close();
  }

  /** Back to the standings. The hands are kept, in case only the caller was wrong. */
  close() {
    const { caller, false_call: _, ...rest } = this.draft;
    for (const name of this.order) if (!rest[name]) delete rest[name];
    this.draft = this.order.some((name) => rest[name])
      ? { ...rest, last_caller: caller }
      : nextDraft(rest);
  }

  /** @param {boolean} triedToSave Whether Save was refused. Only then is a blank hand a problem. */
  preview(triedToSave = false) {
    const { game, draft, stale, mayGrow } = this;
    const change = attempt(() => readChange(draft, game));
    let problem, line;
    if (change instanceof RefusedError) {
      problem = change.problems.find(({ kind }) => triedToSave || kind !== "hand_blank");
    } else if (!stale && change.kind === "add") {
      [problem] = check(game, change);
      const entries = new Map(game.entries).set("", change.value);
      if (!problem) line = score({ ...game, entries }).lines.pop();
    }
    // A 2 may yet become 23, so an Assaf is not shown, or saved, until Next confirms the hand.
    const waiting = mayGrow && Boolean(this.next || (line && line.outcome?.kind !== "yaniv"));
    const shown = waiting ? undefined : line;
    const high = Number(draft[`hand-${draft.caller}`]) > game.rules.call_at;
    return {
      current: Number(draft.current.slice("hand-".length)),
      hands: this.order,
      calling: this.isCallers,
      growing: mayGrow,
      waiting,
      high,
      split_call: this.splitCall,
      offers_false_call: high || Boolean(this.isCallers && draft.tapped),
      saves: !waiting && !this.nextBlank,
      line: shown,
      scores: Object.fromEntries(shown?.scores.map((each) => [each.player, each]) ?? []),
      problem,
      stale,
    };
  }
}
