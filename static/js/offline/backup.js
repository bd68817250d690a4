// "Save all my games": the server's backup with unsent games added, or else what the phone stores.

import { myVersion } from "../core/conflicts/my_version.js";
import { EMPTY_BACKUP, withGames } from "../files/backup-writer.js";
import { appFetch } from "./sending/network.js";
import { sendAll } from "./sending/sync.js";
import { isScoring, isStored, localGame } from "./storing/local-games.js";
import { withOutbox } from "./storing/with-outbox.js";
import { listedTables, relistTables } from "./tables/home-tables.js";
import { fetchList, readList } from "./tables/table-index.js";

/** Throws with no signal. Null if the games need more than one file. @param {string} url */
export async function wholeBackup(url) {
  await fetchList(); // With no signal, this gives up once, and not once for each game.
  await sendAll();
  await relistTables();
  const response = await appFetch(url);
  if (response.status === 300) return null;
  if (!response.ok) throw new Error("Try again later");
  const unsent = stored((local) => local.queue.length > 0 || local.gone === "missing");
  return withGames(await response.json(), unsent);
}

export const storedBackup = () => withGames(EMPTY_BACKUP, stored(isStored));

/** @param {(local: LocalGame) => boolean} wanted */
const stored = (wanted) =>
  listedTables().flatMap((table) => {
    const own = table.games
      .map(({ address, copy }) => ({ local: localGame(address), copy }))
      .filter(({ local }) => isScoring(local.address) && isStored(local) && wanted(local))
      .map(({ local, copy }) => ({ ...withOutbox(local), copy, address: local.address }));
    const games = own.map(({ history, copy, address }) => ({
      game: history.game,
      copy,
      hidden: readList().hidden.games.includes(address),
    }));
    // Rounds that disagree with the server's, and wait to be settled, are saved as a copy.
    const apart = { ...table, name: "", merges: [], declined: [], games: [] };
    const disputed = own.flatMap(({ history, blocked, copy }) =>
      blocked && !copy ? [{ game: myVersion(history, blocked.changes), copy: true }] : [],
    );
    return [
      { table, games },
      { table: apart, games: disputed },
    ];
  });
