// A copy of the demo, served by the real program and shown in a real browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { PROGRAM, ROOT, addressOf, launch } from "./programs.js";

const SOURCE = "Harbour.inform/Source/story.ni";
const PATIENCE_MS = 120_000;

export class Bench {
  home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rejoinder-")));
  address = "";
  /** What the page's scripts have thrown, and what its policy has blocked. */
  faults = /** @type {string[]} */ ([]);
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #server;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (it) => it.text().includes("Content Security Policy") && this.faults.push(it.text()));
    for (const folder of ["Harbour.inform", "Harbour.materials"]) {
      fs.cpSync(path.join(ROOT, "testdata", folder), this.file(folder), { recursive: true });
    }
  }

  /**
   * @param {string} name
   * @returns {string}
   */
  file(name) {
    return path.join(this.home, name);
  }

  /**
   * The built-in library is named, so that an Inform on the machine makes no difference.
   * @param {string[]} words
   * @returns {import("node:child_process").ChildProcessWithoutNullStreams}
   */
  #run(words) {
    const env = { ...process.env, REJOINDER_DATA: this.file("data"), REJOINDER_EDITOR: "" };
    const child = spawn(PROGRAM, [...words, "Harbour.inform", "--internal", path.join(ROOT, "library")], {
      cwd: this.home,
      env,
    });
    child.stderr.pipe(process.stderr, { end: false });
    return child;
  }

  /**
   * @param {string[]} words
   * @returns {Promise<number | null>} The exit status.
   */
  async finish(...words) {
    const child = this.#run(words);
    child.stdout.resume();
    await once(child, "exit");
    return child.exitCode;
  }

  /** @returns {Promise<void>} */
  async serve() {
    this.#server = this.#run(["serve", "--no-open"]);
    this.address = await addressOf(this.#server);
  }

  /** @returns {Promise<void>} */
  async open() {
    await this.serve();
    await this.page.goto(this.address);
  }

  /** @returns {Promise<void>} */
  async stopServer() {
    if (this.#server?.kill()) {
      await once(this.#server, "exit");
    }
    this.#server = undefined;
  }

  /** @returns {Promise<void>} */
  async close() {
    await this.page.context().close();
    await this.stopServer();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /**
   * Saves the source with a change.
   * @param {string | RegExp} old
   * @param {string} replacement
   * @returns {void}
   */
  edit(old, replacement) {
    fs.writeFileSync(this.file("new.tmp"), fs.readFileSync(this.file(SOURCE), "utf8").replace(old, replacement));
    fs.renameSync(this.file("new.tmp"), this.file(SOURCE));
  }

  /**
   * Waits for an element, and gives it.
   * @param {string} selector
   * @param {string | RegExp} [hasText]
   * @returns {Promise<import("playwright-core").Locator>}
   */
  async see(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).first();
    await found.waitFor();
    return found;
  }

  /**
   * @param {string[]} commands
   * @returns {Promise<void>}
   */
  async type(...commands) {
    for (const command of commands) {
      const turn = Number(await (await this.see('#screen[data-wants="line"]')).getAttribute("data-turn"));
      await this.page.locator("#command").fill(command);
      await this.page.keyboard.press("Enter");
      await this.see(`#turn-${String(turn + 1)}`);
    }
  }

  /**
   * @param {string} name
   * @returns {Promise<void>}
   */
  async view(name) {
    await this.page.locator(`.views [data-view="${name}"]`).click();
  }

  /**
   * @param {string} name
   * @returns {Promise<void>}
   */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }
}

/** @type {ReturnType<typeof launch> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * A test that has a bench of its own, at the width of half a laptop's screen. It fails if a script does.
 * @param {string} name
 * @param {(bench: Bench) => Promise<void>} body
 * @returns {void}
 */
export function benchTest(name, body) {
  void test(name, async () => {
    browser ??= launch();
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await (await browser).newContext({ viewport: { width: 680, height: 800 }, permissions });
    const bench = new Bench(await context.newPage());
    try {
      await body(bench);
    } finally {
      await bench.close();
    }
    if (bench.faults.length > 0) {
      throw new Error(bench.faults.join("\n"));
    }
  });
}
