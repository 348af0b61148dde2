// Starts `deckpress watch` or `edit`, and Chromium, for the browser tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/**
 * The program that an environment variable names, or else the first of these on the path.
 *
 * @param {string} variable
 * @param {string[]} names
 */
export function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`install ${names[0]}, or name it in ${variable}`);
  return program;
}

export function launch() {
  const executablePath = findBrowser("CHROMIUM", ["chromium"]);
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * @param {string} program
 * @param {string} folder
 * @param {{ command?: "watch" | "edit", port?: string }} setting
 */
export async function watch(program, folder, { command = "watch", port = "0" } = {}) {
  const args = [command, "--port", port, "--quiet"];
  const child = spawn(program, [...args, "--no-cache"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  return { address: `${line.match(/http\S+/)}`, stop };
}

/**
 * Tries a check until it passes, and fails as it does if that takes half a minute.
 *
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}
