// The worker shows one page for all that needs the network, so the way back is found here.

import "./page.js";
import { find } from "./ui/dom.js";

const [game] = /^\/game\/[\w-]+/.exec(location.pathname) ?? [];
if (game) Object.assign(find("#way-back"), { href: game, hidden: false });
