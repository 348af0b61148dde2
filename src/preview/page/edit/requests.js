// Sends the page's changes to the server, one at a time and in order.

/** @import { Operation } from "../types.js" */
import { news, state } from "../connection.js";
import { gameIndex } from "../controls.js";

const STORED_SECRET = "deckpress-secret";

/** Why the server did not do what it was asked. */
export class Refusal extends Error {
  /** @type {string | null} What the file has in a cell that was changed elsewhere. */
  theirs = null;
  is_outdated = false;
}

/** Moves the secret out of the address. Other tabs of this address then have it too. */
export function keepSecret() {
  const [, secret] = location.hash.match(/^#secret=(\w+)$/) ?? [];
  if (!secret) return;
  localStorage.setItem(STORED_SECRET, secret);
  history.replaceState(null, "", "#pieces");
}

/** @type {Record<number, string>} */
const REASONS = {
  403: "This page may not write. Open the address that `deckpress edit` has printed.",
  405: "This is `deckpress watch`, which writes nothing. Run `deckpress edit`.",
  413: "This is too large to be sent.",
};

/**
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(request) {
  const response = await fetch("edit", {
    method: "POST",
    headers: { "Deckpress-Secret": localStorage.getItem(STORED_SECRET) ?? "" },
    body: JSON.stringify({ game: gameIndex(), ...request }),
  }).catch(() => {
    throw new Refusal("Not saved: `deckpress edit` is not running. Start it, and try again.");
  });
  if (!response.ok) throw new Refusal(REASONS[response.status] ?? (await response.text()));
  const { result, refusal } = await response.json();
  if (refusal) throw Object.assign(new Refusal(), refusal);
  return result;
}

/**
 * Asks for a change, and waits until the page has the build that follows from it.
 *
 * @param {object} request
 */
async function askAndSee(request) {
  const { serial } = await ask(request);
  const seen = new AbortController();
  await new Promise((resolve) => {
    const check = () => (state?.edit?.serial ?? 0) >= serial && resolve(undefined);
    news.addEventListener("state", check, seen);
    news.addEventListener("lost", resolve, seen);
    check();
  });
  seen.abort();
}

let queue = Promise.resolve();
let waiting = 0;

/** Whether any change is still on its way. */
export function isSending() {
  return waiting > 0;
}

/** @param {() => Promise<void>} task */
function inTurn(task) {
  waiting += 1;
  const done = queue.then(task).finally(() => (waiting -= 1));
  // Whoever awaits this task goes on before the next one starts.
  queue = done.catch(() => {}).then(() => new Promise((resolve) => setTimeout(resolve)));
  return done;
}

/** @param {() => Operation | Promise<Operation>} make It is called once all earlier changes show. */
export function change(make) {
  return inTurn(async () => askAndSee({ ask: "change", operation: await make() }));
}

/** @param {"undo" | "redo"} direction */
export function travel(direction) {
  return inTurn(() => askAndSee({ ask: "travel", direction }));
}

/**
 * Values that replace each other and are undone as one, such as a field's text while it is typed.
 *
 * @template Value
 */
export class Gesture {
  /** @type {{ name: string, make: (value: Value) => Operation } | undefined} */
  #step;
  /** @type {{ value: Value, done: Promise<void> } | undefined} */
  #next;
  #begin;

  /**
   * @param {Value} saved What the files have, as far as the page knows.
   * @param {(saved: Value) => Promise<(value: Value) => Operation>} begin Starts a step from there.
   */
  constructor(saved, begin) {
    this.saved = saved;
    this.#begin = begin;
  }

  /**
   * Of the values that come while one is being saved, only the last is sent.
   *
   * @param {Value} value
   */
  send(value) {
    const done = this.#next?.done ?? inTurn(() => this.#sendNext());
    this.#next = { value, done };
    return done;
  }

  async #sendNext() {
    if (!this.#next) return;
    const { value } = this.#next;
    this.#next = undefined;
    if (!(await this.#amend(value))) {
      const step = { name: crypto.randomUUID(), make: await this.#begin(this.saved) };
      await askAndSee({ ask: "change", gesture: step.name, operation: step.make(value) });
      this.#step = step;
    }
    this.saved = value;
  }

  /**
   * Tells whether the step could be amended. It cannot once anything else has changed its files.
   *
   * @param {Value} value
   */
  async #amend(value) {
    if (!this.#step) return false;
    try {
      await askAndSee({
        ask: "amend",
        gesture: this.#step.name,
        operation: this.#step.make(value),
      });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.is_outdated)) throw error;
      this.#step = undefined;
      return false;
    }
  }
}
