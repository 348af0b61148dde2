// Starts `deckpress watch` and Chromium, for the browser tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** The program that `CHROMIUM` names, or else the one on the path. */
export function launch() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((own) => join(own, "chromium"));
  const executablePath =
    process.env.CHROMIUM ?? onPath.find((own) => existsSync(own));
  if (!executablePath)
    throw new Error("install Chromium, or name it in CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * @param {string} program
 * @param {string} folder
 */
export async function watch(program, folder) {
  const args = ["watch", "--port", "0", "--quiet"];
  const child = spawn(program, [...args, "--no-cache"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  return { address: `${line.match(/http\S+/)}`, stop: () => child.kill() };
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
