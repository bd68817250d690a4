// The shapes that the JSDoc comments name. They match the Python types, field for field.

type RuleTable = typeof import("./core/scoring/rules.js").RULES;
type Rules = {
  -readonly [Key in keyof RuleTable]: RuleTable[Key] extends readonly (infer Choice)[]
    ? Choice
    : number;
};

type Hands = Record<number, number>;
type Round = { kind: "round"; caller: number; hands: Hands; false_call: boolean };
type Join = { kind: "join"; player: number; total: number | null; name: string };
type Leave = { kind: "leave"; player: number };
type Adjust = { kind: "adjust"; player: number; points: number; note: string };
// `result: false` means no winner. It is never written as true: entries are compared key by key.
type Stop = { kind: "stop"; result?: false };
type Entry = Round | Join | Leave | Adjust | Stop;

type Turn = [round: number, starter: number];

interface Game {
  id: string;
  started: number;
  rules: Rules;
  names: Record<number, string>;
  seats: number[];
  entries: Map<string, Entry>;
  turn?: Turn | null;
  zone: string;
  day: string;
  updated: number;
}

type Setup = {
  rules: Rules;
  players: string[];
  started: number;
  entries: Entry[];
  turn?: Turn;
  zone?: string;
  day?: string;
};

interface Sheet {
  rules: Rules;
  names: Record<number, string>;
  seats: number[];
  keep: number;
  entries: [string, Entry][];
}

type ChangeBase = { id: string; same_as?: string; redoes?: string };
type Create = ChangeBase & { kind: "create"; value: Setup };
type Add = ChangeBase & { kind: "add"; target: string; value: Entry; at?: number };
type Correct = ChangeBase & { kind: "correct"; target: string; was: Entry; value: Entry | null };
type Amend = ChangeBase & { kind: "amend"; was: Rules; value: Rules };
type Rename = ChangeBase & { kind: "rename"; target: number; was: string; value: string };
type Reseat = ChangeBase & { kind: "reseat"; was: number[]; value: number[]; turn?: Turn };
type Redate = ChangeBase & { kind: "redate"; value: string; at?: number };
type Undo = ChangeBase & { kind: "undo"; target: string };
type Settle = ChangeBase & { kind: "settle"; target: string; value: Sheet; totals?: boolean };
type Change = Create | Add | Correct | Amend | Rename | Reseat | Redate | Undo | Settle;

type GameHistory = {
  log: Change[];
  in_force: Change[];
  undone?: Change;
  redoable: Change[];
  game: Game;
};
type Problem = { kind: string; field: string; name: string; least: number; most: number };

interface Outcome {
  kind: "yaniv" | "assaf" | "false_call";
  caller: number;
  points: Hands;
  catchers: number[];
  winner: number;
}

interface Standing {
  player: number;
  name: string;
  status: "in" | "out" | "left" | "expected";
  total: number;
  gone_at: number;
  rank: number;
  leads: boolean;
  out_with: number | null;
  reduced_with: number | null;
  reduced_to: number | null;
  calls: number;
  calls_lost: number;
  false_calls: number;
  assafs: number;
}

interface Score {
  player: number;
  state: "scored" | "struck" | "sat_out" | "absent";
  hand: number | null;
  points: number;
  before: number;
  total: number;
  reduced: boolean;
  out: boolean;
}

interface Line {
  id: string;
  entry: Entry;
  number: number;
  counted: boolean;
  outcome: Outcome | null;
  scores: Score[];
  effect: Score | null;
  carried: boolean;
}

interface Scoreboard {
  standings: Standing[];
  ranking: Standing[];
  lines: Line[];
  rounds: number;
  over: boolean;
  winners: number[];
  starter: number | null;
  dealer: number | null;
  too_late: number[];
  result: boolean;
}

type TotalChange = { player: number; name: string; before: number; after: number };
type LastAction = {
  verb: "done" | "undone" | "redone";
  change: Change;
  game: Game;
  line: Line | null;
  total_changes: TotalChange[];
};
type Point = { x: number; y: number; mark?: string };
type Typed = Record<string, string>;
type Form = { token: string; nonce: string; typed: Typed; problems: Problem[] };

// The shapes of scorer/core/conflicts/conflict.py.

type Row = { saved: Line | null; mine: Line | null; agree: boolean };
type Choice = { kind: string; board: Scoreboard; change: Settle | null; warning: string };
type Conflict = {
  saved: Game;
  mine: Game;
  rows: Row[];
  settings: string[];
  choices: Choice[];
  suggested: boolean;
  separate: Create;
};
