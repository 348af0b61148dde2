// The game's icons, keywords and fonts.

/** @import { Words } from "../types.js" */
import { ask } from "./requests.js";

/** @type {Words} */
export let words = { icons: [], keywords: [], fonts: [] };

/** If the game cannot be read, the last words stay. */
export async function refreshWords() {
  words = await ask({ ask: "words" }).catch(() => words);
}
