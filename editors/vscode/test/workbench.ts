// A real VS Code, served by code-server and shown in a browser, with the extension installed.

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as readline from "node:readline";
import { type Browser, type FrameLocator, type Locator, type Page, chromium } from "playwright-core";

const PATIENCE_MS = 60_000;
const TRIES = 15;
/** Longer than VS Code waits before it suggests, so that the list opens as it does for a person. */
const KEY_DELAY_MS = 40;
/** VS Code follows a language's rules for Enter only once it has coloured the lines above. */
const ENTER_DELAY_MS = 600;

/** The program that an environment variable names, or else the first of `names` on the `PATH`. */
export function program(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find((file) => fs.existsSync(file));
  if (found === undefined) {
    throw new Error(`Put ${names.join(" or ")} on the PATH, or name it in ${variable}.`);
  }
  return path.resolve(found);
}

async function addressOf(server: ChildProcessWithoutNullStreams): Promise<string> {
  server.stderr.pipe(process.stderr);
  for await (const line of readline.createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      server.stdout.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened.");
}

export class Workbench {
  /** Holds the workspace, and all that VS Code keeps. */
  private readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rejoinder-")));
  private server?: ChildProcessWithoutNullStreams;
  private browser?: Browser;
  private shown?: Page;

  get page(): Page {
    if (this.shown === undefined) {
      throw new Error("VS Code has not started.");
    }
    return this.shown;
  }

  /** The path of a file of the workspace. */
  file(name: string): string {
    return path.join(this.home, "workspace", name);
  }

  write(name: string, text: string): void {
    fs.mkdirSync(path.dirname(this.file(name)), { recursive: true });
    fs.writeFileSync(this.file(name), text);
  }

  /** Replaces the workspace's settings. */
  configure(settings: Record<string, unknown>): void {
    const quiet = { "workbench.startupEditor": "none", "chat.disableAIFeatures": true, "files.autoSave": "off" };
    // What the editor and the server say to each other goes in the logs.
    const traced = { "rejoinder.trace.server": "verbose" };
    this.write(".vscode/settings.json", JSON.stringify({ ...quiet, ...traced, ...settings }));
  }

  async start(extension: string): Promise<void> {
    const password = randomUUID();
    const address = await this.serve(extension, password);
    const executablePath = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
    this.browser = await chromium.launch({ executablePath });
    this.shown = await this.browser.newPage({ viewport: { width: 1280, height: 860 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.request.post(`${address}login`, { form: { password }, maxRedirects: 0 });
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.file(""))}`);
    await this.page.locator(".explorer-folders-view").waitFor();
  }

  private serve(extension: string, password: string): Promise<string> {
    const codeServer = program("CODE_SERVER", "code-server");
    const folders = { HOME: this.home, XDG_CONFIG_HOME: this.home, XDG_DATA_HOME: this.home };
    // It needs the Node.js that was installed beside it, if one was.
    const PATH = [path.dirname(codeServer), process.env.PATH].join(path.delimiter);
    // With no gallery, telemetry or check for updates, it stays off the network.
    const env = { ...process.env, ...folders, PATH, PASSWORD: password, EXTENSIONS_GALLERY: "{}" };
    const off = ["telemetry", "update-check", "workspace-trust", "proxy"].map((what) => `--disable-${what}`);
    const own = ["--extensions-dir", path.join(this.home, "extensions")];
    execFileSync(codeServer, [...own, "--install-extension", extension], { env });
    this.server = spawn(codeServer, [...own, "--bind-addr", "127.0.0.1:0", ...off], { env, detached: true });
    return addressOf(this.server);
  }

  /** Leaves VS Code's logs in `folder`. */
  keepLogs(folder: string): void {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.cpSync(path.join(this.home, "code-server", "logs"), folder, { recursive: true });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined && this.server.exitCode === null) {
      // It would report each of its parts ending.
      this.server.stderr.unpipe().resume();
      // The whole of its process group, which has the extension host and the language server.
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Key by key. A tab is the Tab key, and a line break is Enter. */
  async type(text: string): Promise<void> {
    for (const key of text) {
      await this.press(key === "\t" ? "Tab" : key === "\n" ? "Enter" : key);
    }
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key, { delay: key === "Enter" ? ENTER_DELAY_MS : KEY_DELAY_MS });
    }
  }

  /** Types a query in the quick-open box, and takes the row that has `choice`. */
  async pick(query: string, choice: string): Promise<void> {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(query);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click();
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Types `text`, and leaves the list of suggestions open with `label` at its top. */
  async typeForSuggestion(text: string, label: string): Promise<void> {
    const rows = this.page.locator(".suggest-widget.visible .monaco-list-row");
    const top = rows.first().locator(".label-name", { hasText: new RegExp(`^${label}$`) });
    await this.type(text);
    for (let tries = 1; ; tries++) {
      try {
        await top.waitFor({ timeout: PATIENCE_MS / TRIES });
        return;
      } catch (error) {
        if (tries === TRIES) {
          throw error;
        }
      }
      // On a busy machine keys arrive in bunches, and then VS Code may not ask for suggestions.
      await this.press("Backspace", text.slice(-1));
    }
  }

  async typeInConsole(text: string): Promise<void> {
    await this.page.locator(".repl-input-wrapper .monaco-editor").click();
    await this.page.keyboard.insertText(text);
    await this.press("Enter");
  }

  consoleLine(text: string | RegExp): Locator {
    return this.page.locator(".repl .monaco-list-row .value", { hasText: text }).first();
  }

  /** The call stack, once it has a frame on this line. The number may be out of sight. */
  stoppedAt(line: number): Locator {
    const number = this.page.locator(".line-number", { hasText: new RegExp(`^${String(line)}:`) });
    return this.page.locator(".debug-call-stack", { has: number });
  }

  /** The page in the extension's panel, which is within VS Code's two frames for a webview. */
  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").frameLocator("iframe");
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Saves the open file, and gives what is then on disk. */
  async saved(name: string): Promise<string> {
    await this.page.locator(".tab.active.dirty").waitFor();
    await this.press("ControlOrMeta+s");
    await this.page.locator(".tab.active:not(.dirty)").waitFor();
    return fs.readFileSync(this.file(name), "utf8");
  }
}
