// A table's page, and the records.

import { opened } from "../offline/removals.js";
import { find } from "../ui/dom.js";
import { loadDrawings } from "../ui/drawings.js";
import { recordsSource, startFigures, tableSource } from "../ui/figures.js";
import { startPage } from "../ui/page.js";

const draw = await loadDrawings("table");
await startPage();
const [, address] = /^(.+)\/table$/.exec(location.pathname) ?? [];
if (address) opened(address);
const source = address ? tableSource(draw, address) : recordsSource(draw);
startFigures(find("#screen"), source, "standIn" in document.body.dataset);
