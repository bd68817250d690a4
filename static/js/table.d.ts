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
}

interface Glance {
  current: string;
  games: number;
  name: string;
  removed: number;
  tally: Wins[];
  tonight: boolean;
}
