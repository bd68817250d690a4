// All of a game's page that entering a round and reading the sheet do without.

import { loadDrawings } from "./drawings.js";

export { countHand } from "./count-hand.js";
export { saveGame, saveServed } from "./downloads.js";
export { sharePicture } from "./picture.js";
export { rescues } from "./rescues.js";
export { formsScreen } from "./screens/forms.js";
export { newGameScreen } from "./screens/new-game.js";
export { partingScreen } from "./screens/parting.js";

export const drawings = () => loadDrawings("extras");
