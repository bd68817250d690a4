// Writes the backup of scorer/files/backup_writer.py, from the phone's own games.

import { gameFile, VERSION } from "./game-file.js";

/** @typedef {{game: Game, copy: boolean, hidden?: boolean}} SavedGame */
/** @typedef {{table: Table, games: SavedGame[]}} SavedTable Some of a table's games. */
/** @typedef {{id: string, version: number, started: string, table?: number, copy?: true, hidden?: true}} GameFile */
/** @typedef {{format: string, version: number, games: GameFile[], tables?: Partial<Table>[], merges?: Merge[]}} Backup */

/** @type {Backup} */
export const EMPTY_BACKUP = { format: "yaniv-games", version: VERSION, games: [], merges: [] };

/** A backup with these games too, each in the place of any earlier state of it.
 * @param {Backup} backup @param {SavedTable[]} saved @returns {Backup} */
export function withGames(backup, saved) {
  const tables = [...(backup.tables ?? [])];
  let games = [...backup.games];
  for (const { table, games: played } of saved.filter((each) => each.games.length)) {
    const sameTable = closestTable(backup, table).filter((each) => games.includes(each));
    const replaced = sameTable.filter((each) =>
      played.some((p) => isSame(each, p.game.id, p.copy)),
    );
    let others = games.filter((each) => !replaced.includes(each));
    let number = sameTable[0]?.table;
    const hasDetails = table.name || table.merges.length || table.declined?.length;
    if (number === undefined && (table.games.length > 1 || hasDetails)) {
      number =
        tables.push({ name: table.name, merges: table.merges, declined: table.declined }) - 1;
      others = others.map((each) => (sameTable.includes(each) ? { ...each, table: number } : each));
    }
    /** @type {GameFile[]} */
    const written = played.map(({ game, copy, hidden }) => ({
      ...gameFile(game),
      table: number,
      copy: copy || undefined,
      hidden: hidden || undefined,
    }));
    games = [...written.reverse(), ...others];
  }
  games.sort((a, b) => b.started.localeCompare(a.started));
  return { ...backup, games, tables };
}

/** The games that a table shares with the most similar one in a backup. Two tables can have the
 * same games, such as a restored one and its original. @param {Backup} backup @param {Table} table */
function closestTable({ games, tables = [] }, table) {
  /** @type {Map<number | GameFile, GameFile[]>} */
  const byTable = new Map();
  for (const written of games) {
    if (!table.games.some(({ digest, copy }) => isSame(written, digest.id, copy))) continue;
    const key = written.table ?? written;
    byTable.set(key, [...(byTable.get(key) ?? []), written]);
  }
  /** @param {GameFile[]} its */
  const named = (its) => +((tables[its[0].table ?? -1]?.name ?? "") === table.name);
  return [...byTable.values()].sort((a, b) => b.length - a.length || named(b) - named(a))[0] ?? [];
}

/** @param {GameFile} written @param {string} id @param {boolean} copy */
const isSame = (written, id, copy) => written.id === id && Boolean(written.copy) === copy;
