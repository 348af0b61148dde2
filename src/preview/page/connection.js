// Asks for each new build as it comes.

/** @import { State } from "./types.js" */

const RETRY_MS = 1000;

/** @type {State | undefined} */
export let state;
/** Tells of each new `state`, and that the server is `lost` or `back`. */
export const news = new EventTarget();

/** Never ends. The server holds each request until there is a build that this page has not seen. */
export async function listen() {
  let known = "";
  let isLost = false;
  for (;;) {
    try {
      state = await (await fetch(`state?after=${known}`)).json();
    } catch {
      known = "";
      isLost = true;
      news.dispatchEvent(new Event("lost"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    known = state?.version ?? "";
    news.dispatchEvent(new Event("state"));
    if (isLost) news.dispatchEvent(new Event("back"));
    isLost = false;
  }
}
