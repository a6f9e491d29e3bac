// Times the workbench in a browser, on a copy of a project:
//
//   npm run measure -- views NAME.inform [FLAGS]
//   npm run measure -- reword NAME.inform COMMANDS "RULE response (A)" [FLAGS]
//
// `views` opens each view for the first time. `reword` plays a file of commands, and then saves
// one new wording after another. Each time runs until the browser has drawn the result.

import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { PROGRAM, addressOf, launch } from "../test/programs.js";

/** @typedef {import("playwright-core").Page} Page */

const RUNS = 11;
/** Between saves, as between an author's. */
const PAUSE_MS = 1500;
const PAGES =
  "contents world kinds values actions commands rules phrases relations scenes tables figures responses extensions";

const [mode, given = "", ...rest] = process.argv.slice(2);
const [commands = "", response = ""] = mode === "reword" ? rest.splice(0, 2) : [];
const home = fs.mkdtempSync(path.join(os.tmpdir(), "rejoinder-"));
const project = path.join(home, "Story.inform");

/**
 * @param {number[]} times
 * @returns {string}
 */
function summary(times) {
  const sorted = times.map(Math.round).sort((one, other) => one - other);
  return `median ${String(sorted[sorted.length >> 1])} ms, from ${String(sorted[0])} to ${String(sorted.at(-1))}`;
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} [text]
 * @returns {Promise<number>} The time of day once a frame has been drawn with such an element.
 */
function drawn(page, selector, text = "") {
  /** @type {(wanted: { selector: string, text: string }) => Promise<number>} */
  const watch = ({ selector, text }) =>
    new Promise((resolve, reject) => {
      setTimeout(() => {
        reject(new Error(`No ${selector} came. For reword, one of the commands must print the response.`));
      }, 60_000);
      const look = () => {
        const isThere = [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text));
        if (isThere) {
          setTimeout(() => {
            resolve(Date.now());
          });
        } else {
          requestAnimationFrame(look);
        }
      };
      requestAnimationFrame(look);
    });
  return page.evaluate(watch, { selector, text });
}

/**
 * @param {Page} page
 * @param {string} address
 * @returns {Promise<void>}
 */
async function views(page, address) {
  const wanted = [
    ["map", ".room.here"],
    ...PAGES.split(" ").map((name) => [`index/${name}`, `#page-${name}`]),
    ["index/?q=the", "#page-results"],
    ["skein", "#threads h2"],
    ["story", "#story:not([hidden]) #turn-0"],
  ];
  for (const [route = "", selector = ""] of wanted) {
    const start = Date.now();
    await page.goto(`${address}#${route}`);
    const top = (await drawn(page, selector)) - start;
    const whole = (await drawn(page, "#entries:not([aria-busy])")) - start;
    console.log(`${route}: ${String(top)} ms, and all that is below the screen in ${String(whole)}`);
  }
}

/**
 * @param {Page} page
 * @param {string} address
 * @returns {Promise<void>}
 */
async function reword(page, address) {
  const lines = fs.readFileSync(commands, "utf8").trimEnd().split("\n");
  for (const line of lines) {
    await page.request.post(`${address}act`, { data: { action: "type", line } });
  }
  const source = path.join(project, "Source", "story.ni");
  const original = fs.readFileSync(source, "utf8");
  const times = [];
  // The first save adds the sentence, and the others reword it.
  for (let run = 0; run <= RUNS; run++) {
    await page.waitForTimeout(PAUSE_MS);
    const [words, start] = [`Wording ${String(run)}.`, Date.now()];
    const seen = drawn(page, ".turn.changed", words);
    fs.writeFileSync(source, `${original}\n\nThe ${response} is "${words}"\n`);
    times.push((await seen) - start);
  }
  console.log(
    `${String(lines.length)} commands in. Adding the sentence: ${String(times.shift())} ms. Rewording it: ${summary(times)}`,
  );
}

for (const ending of [".inform", ".materials"]) {
  const folder = path.resolve(given).replace(/\.inform$/, ending);
  if (fs.existsSync(folder)) {
    fs.cpSync(folder, path.join(home, `Story${ending}`), { recursive: true });
  }
}
const builds = Array.from({ length: 5 }, () => {
  const start = Date.now();
  spawnSync(PROGRAM, ["build", project, ...rest], { stdio: "ignore" });
  return Date.now() - start;
});
console.log(`cold build: ${summary(builds)}`);

const browser = await launch();
const started = Date.now();
const server = spawn(PROGRAM, ["serve", project, "--no-open", ...rest], {
  env: { ...process.env, REJOINDER_DATA: home },
});
try {
  const [address, page] = await Promise.all([
    addressOf(server),
    browser.newPage({ viewport: { width: 720, height: 860 } }),
  ]);
  await page.goto(`${address}#story`);
  console.log(`from starting the server to the story: ${String((await drawn(page, "#turn-0")) - started)} ms`);
  await page.request.get(`${address}present/map`, { timeout: 0 });
  console.log(`and to the first answer about the game: ${String(Date.now() - started)} ms`);
  await (mode === "reword" ? reword : views)(page, address);
} finally {
  await browser.close();
  server.kill();
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
