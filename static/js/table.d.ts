// The shapes of tables and their records. They match the Python types, field for field.

type Merge = [alias: string, name: string];
type Person = (name: string) => [key: string, name: string];
type Wins = { name: string; wins: number };

interface Part {
  name: string;
  best: boolean;
  rounds: number;
  points: number;
  calls: number;
  held: number;
  caught: number[];
  behind: number;
}

interface Digest {
  id: string;
  started: number;
  over: boolean;
  rounds: number;
  players: Part[];
  rules: Record<string, number | string>;
  rematch: string[];
}

interface Listed {
  address: string;
  digest: Digest;
  copy: boolean;
  changes: number;
}

interface Table {
  id: string;
  name: string;
  merges: Merge[];
  stamp: number;
  removed: number;
  games: Listed[];
  since: number;
  deleted: string[];
  size: number;
}

interface Glance {
  current: string;
  games: number;
  name: string;
  removed: number;
  tally: Wins[];
  tonight: boolean;
}

/** Python's `Record`, a name that TypeScript has taken. */
interface PlayerRecord {
  name: string;
  games: number;
  wins: number;
  calls: number;
  calls_held: number;
  assafs: number;
  rounds: number;
  points: number;
  win_rate: number;
  average: number;
}

type Feat = { name: string; count: number; other: string };
type Feats = { run: Feat | null; comeback: Feat | null; catches: Feat | null };
type Asked = { period: string; page: number; now: number; new_year: number };
type Evening = { started: number; tally: Wins[]; games: Listed[]; number: number };

type Card = { scoring: boolean; name: string; removed: number; current: Listed; games: Listed[] };

interface Figures {
  period: string;
  tonight: boolean;
  played: number;
  records: PlayerRecord[];
  feats: Feats;
  merges: Merge[];
  pairs: Merge[];
  names: string[];
}

interface TableView {
  address: string;
  scoring: boolean;
  name: string;
  removed: number;
  games: number;
  current: Listed;
  figures: Figures;
  evenings: Evening[];
  page: number;
  pages: number;
}

// The rest exists on the phone only.

/** A page of Home's list, as the server had it at a time in milliseconds. */
type Listing = { tables: Table[]; page: number; more: boolean; at: number };

/** A game, or its whole table, taken off this phone's list. */
interface Removal {
  address: string;
  table: boolean;
  /** Whether the server has been told. */
  sent: boolean;
  /** Whether Home has yet to say so, and offer Undo. */
  fresh: boolean;
}
