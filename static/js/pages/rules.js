import { startCounter } from "../ui/counter.js";
import { startPage } from "../ui/page.js";
import { keepPlaceInLinks, returnToPlace } from "../ui/reading-place.js";

keepPlaceInLinks();
startCounter(document);
await startPage();

const address = new URLSearchParams(location.search).get("game");
if (address) await (await import("../ui/table-rules.js")).showTableRules(address);
returnToPlace();
