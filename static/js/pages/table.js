// A table's page.

import { signalStrength } from "../offline/sending/network.js";
import { keepRefreshing } from "../offline/sending/polling.js";
import { onChange } from "../offline/storing/storage.js";
import { tableAt } from "../offline/tables/local-tables.js";
import { pollTable } from "../offline/tables/snapshots.js";
import { addToList, fetchList } from "../offline/tables/table-index.js";
import { isShell, loadServerPage } from "../ui/page/app-shell.js";
import { loadTemplates } from "../ui/page/late.js";
import { Outlet } from "../ui/page/outlet.js";
import { startPage } from "../ui/page/page.js";
import { startSharing } from "../ui/sharing/share.js";
import { correctArrival } from "../ui/tables/arriving.js";
import { tableScreen } from "../ui/tables/screen.js";

const address = location.pathname.replace(/\/table$/, "");
let asked = false;

const outlet = new Outlet(await loadTemplates("table"), () => {
  // Keep the server's page until the phone has fetched the table itself.
  if (!asked && !outlet.shown && !isShell()) return;
  if (tableAt(address)) outlet.show("table", (signal) => tableScreen(outlet, address, signal));
  else if (asked && signalStrength() !== "absent" && (outlet.shown || isShell())) loadServerPage();
});
await startPage();
startSharing();
addToList(address);
outlet.update();
// Joining two tables redirects here. Refresh the list, so that Home drops the absorbed table.
keepRefreshing(fetchList);
correctArrival(address);
onChange(() => outlet.redraw());
keepRefreshing(
  () =>
    pollTable(address).finally(() => {
      asked = true;
      outlet.redraw();
    }),
  { pause: 3000 },
);
