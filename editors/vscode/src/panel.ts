// The workbench in a panel. It is the page that `rejoinder serve` gives a browser, from a server that is
// told of unsaved text and says which line to show.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as readline from "node:readline";
import * as vscode from "vscode";

/** How to start the server. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
}

type ServerEvent =
  | { event: "listening"; address: string }
  | { event: "reveal"; path: string; line: number; column: number }
  | { event: "save"; name: string; text: string }
  | { event: "refused"; reason: string };

/** Text is sent once typing has paused for this long, so that half a word is not an error. */
const PAUSE_MS = 400;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${String(character.charCodeAt(0))};`);
}

function page(frameSource: string, body: string): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; frame-src ${frameSource}`;
  const style = "body { padding: 0 } p { margin: 1em; white-space: pre-wrap } iframe { position: fixed; width: 100%; height: 100%; border: 0 }";
  return `<!DOCTYPE html><html lang="en"><head><meta http-equiv="Content-Security-Policy" content="${escaped(policy)}"><style>${style}</style></head><body>${body}</body></html>`;
}

function theme(): string {
  const { Light, HighContrastLight } = vscode.ColorThemeKind;
  return [Light, HighContrastLight].includes(vscode.window.activeColorTheme.kind) ? "light" : "dark";
}

function isSource(document: vscode.TextDocument): boolean {
  return document.uri.scheme === "file" && document.languageId === "inform7";
}

export class Panel {
  private readonly panel = vscode.window.createWebviewPanel(
    "rejoinder.workbench",
    "Workbench",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, enableForms: true, retainContextWhenHidden: true },
  );
  private readonly pending = new Map<string, NodeJS.Timeout>();
  private server?: ChildProcessWithoutNullStreams;
  private launch?: Launch;
  private address?: string;

  constructor(onClose: () => void) {
    const subscriptions = [
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        this.sendAfterPause(document);
      }),
      ...[vscode.workspace.onDidSaveTextDocument, vscode.workspace.onDidCloseTextDocument].map((event) =>
        event((document) => {
          this.send(document);
        }),
      ),
      vscode.window.onDidChangeActiveColorTheme(() => this.showPage()),
    ];
    this.panel.onDidDispose(() => {
      this.stop();
      vscode.Disposable.from(...subscriptions).dispose();
      onClose();
    });
  }

  /** Brings the panel forward, with a new server unless this one is running already. */
  show(launch: Launch): void {
    this.panel.reveal(undefined, true);
    if (this.server === undefined || JSON.stringify(launch) !== JSON.stringify(this.launch)) {
      this.start(launch);
    }
  }

  dispose(): void {
    this.panel.dispose();
  }

  private start(launch: Launch): void {
    this.stop();
    this.say("Reading the story…");
    const server = spawn(launch.program, launch.args, { cwd: launch.cwd });
    [this.server, this.launch] = [server, launch];
    let complaint = "";
    server.stderr.on("data", (chunk: Buffer) => (complaint += chunk.toString()));
    // Either is followed by `close`.
    server.on("error", (error) => (complaint += error.message));
    server.stdin.on("error", () => undefined);
    server.on("close", () => {
      if (this.server === server) {
        this.stop();
        this.say(`The workbench has stopped. To start it again, open the story's source and run “Rejoinder: Open the Workbench”.\n\n${complaint}`);
      }
    });
    readline.createInterface(server.stdout).on("line", (line) => {
      if (this.server === server) {
        void this.obey(JSON.parse(line) as ServerEvent);
      }
    });
    for (const document of vscode.workspace.textDocuments.filter((it) => it.isDirty)) {
      this.send(document);
    }
  }

  private stop(): void {
    this.server?.kill();
    this.server = this.address = undefined;
  }

  private say(words: string): void {
    this.panel.webview.html = page("'none'", `<p>${escaped(words)}</p>`);
  }

  private async obey(event: ServerEvent): Promise<void> {
    switch (event.event) {
      case "listening":
        this.address = event.address;
        return this.showPage();
      case "reveal":
        return this.reveal(vscode.Uri.file(event.path), event.line - 1, event.column - 1);
      case "save":
        return this.save(event.name, event.text);
      case "refused":
        await vscode.window.showErrorMessage(`The workbench could not follow an edit: ${event.reason}`);
    }
  }

  /** A remote window forwards the port. In a browser, VS Code would offer a host name that the server refuses. */
  private async showPage(): Promise<void> {
    if (this.address === undefined) {
      return;
    }
    const own = vscode.Uri.parse(this.address);
    const url = new URL((vscode.env.uiKind === vscode.UIKind.Web ? own : await vscode.env.asExternalUri(own)).toString());
    url.searchParams.set("theme", theme());
    const frame = `<iframe title="Workbench" src="${escaped(url.href)}" allow="clipboard-write"></iframe>`;
    this.panel.webview.html = page(url.origin, frame);
  }

  /** The source opens where it is already, or else beside the panel, and never over it. */
  private async reveal(uri: vscode.Uri, line: number, column: number): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uri);
    const text = document.lineAt(Math.min(line, document.lineCount - 1));
    // The server counts characters, and VS Code counts UTF-16 units.
    const at = text.range.start.translate(0, Array.from(text.text).slice(0, column).join("").length);
    const editors = vscode.window.visibleTextEditors.filter((it) => it.viewColumn !== undefined);
    const beside = this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    const viewColumn = (editors.find((it) => it.document === document) ?? editors[0])?.viewColumn ?? beside;
    await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(at, at) });
  }

  private async save(name: string, text: string): Promise<void> {
    const defaultUri = vscode.Uri.joinPath(vscode.Uri.file(this.launch?.cwd ?? "."), name);
    const chosen = await vscode.window.showSaveDialog({ defaultUri });
    if (chosen !== undefined) {
      await vscode.workspace.fs.writeFile(chosen, Buffer.from(text));
    }
  }

  private sendAfterPause(document: vscode.TextDocument): void {
    const path = document.uri.toString();
    clearTimeout(this.pending.get(path));
    this.pending.set(
      path,
      setTimeout(() => {
        this.pending.delete(path);
        this.send(document);
      }, PAUSE_MS),
    );
  }

  /** A document that is as it is saved is left to the disk, where other programs may change it. */
  private send(document: vscode.TextDocument): void {
    if (isSource(document)) {
      const text = document.isDirty && !document.isClosed ? document.getText() : null;
      this.server?.stdin.write(`${JSON.stringify({ path: document.uri.fsPath, text })}\n`);
    }
  }
}
