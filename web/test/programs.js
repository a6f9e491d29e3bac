// Finds and starts the browser and the server.

import * as fs from "node:fs";
import * as path from "node:path";
import * as readline from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM =
  process.env.REJOINDER ?? path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target"), "debug", "rejoinder");

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => path.join(it, name)),
  );
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? places.find((it) => fs.existsSync(it)) });
}

/**
 * @param {import("node:child_process").ChildProcessWithoutNullStreams} server
 * @returns {Promise<string>}
 */
export async function addressOf(server) {
  for await (const line of readline.createInterface(server.stdout)) {
    return /http:\S+/.exec(line)?.[0] ?? line;
  }
  throw new Error("The server ended before it listened.");
}
