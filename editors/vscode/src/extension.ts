import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { Panel } from "./panel";

interface Settings {
  path: string;
  mainFile: string;
  inform: string;
  internal: string;
  external: string;
  basic: boolean;
}

const LANGUAGE = "inform7";
const TASK_SOURCE = "rejoinder";

let client: LanguageClient | undefined;
let panel: Panel | undefined;
/** The story that the panel shows. */
let panelStory = ".";
let restarting: Promise<void> = Promise.resolve();

const middleware: Middleware = {
  // The server drops a request that a keystroke overtakes, and VS Code would then close the list.
  async provideCompletionItem(document, position, context, token, next) {
    for (;;) {
      const { version } = document;
      const list = await next(document, position, context, token);
      if (list || document.version === version || token.isCancellationRequested) {
        return list;
      }
    }
  },
};

function settings(): Settings {
  const section = vscode.workspace.getConfiguration("rejoinder");
  return {
    path: section.get<string>("path", "") || "rejoinder",
    mainFile: section.get("mainFile", ""),
    inform: section.get("inform", ""),
    internal: section.get("internal", ""),
    external: section.get("external", ""),
    basic: section.get("basic", false),
  };
}

function workspaceFolder(): string | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
}

/** Whether the program runs. If it does not, the user is shown the way to the setting. */
async function hasProgram(): Promise<boolean> {
  const program = settings().path;
  try {
    await promisify(execFile)(program, ["--version"], { cwd: workspaceFolder() });
    return true;
  } catch {
    // A message stays until it is answered, which nothing should wait for.
    void reportMissing(program);
    return false;
  }
}

async function reportMissing(program: string): Promise<void> {
  const message = `Could not run "${program}". Install Rejoinder, or give its full path in the rejoinder.path setting.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "rejoinder.path");
  }
}

/** One at a time, so that two quick changes to the settings do not leave two servers. */
function restart(): Promise<void> {
  restarting = restarting.then(replaceServer, replaceServer);
  return restarting;
}

async function replaceServer(): Promise<void> {
  await deactivate();
  if (!(await hasProgram())) {
    return;
  }
  const server = { command: settings().path, args: ["lsp"] };
  // Documents of other schemes, such as `git:`, are views of a file and not stories.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE }));
  const options = { documentSelector, initializationOptions: settings(), middleware };
  client = new LanguageClient("rejoinder", "Rejoinder", server, options);
  await client.start();
}

/** The main file if one is set, or else the story that the active document belongs to. */
function story(): string {
  const active = vscode.window.activeTextEditor?.document.uri.fsPath ?? ".";
  return settings().mainFile || active.replace(/\.materials[\\/].*$/, ".inform");
}

function workingFolder(): string {
  return workspaceFolder() ?? path.dirname(story());
}

function libraryFlags(): string[] {
  const { inform, internal, external, basic } = settings();
  return [
    ...(inform ? ["--inform", inform] : []),
    ...(internal ? ["--internal", internal] : []),
    ...(external ? ["--external", external] : []),
    ...(basic ? ["--basic"] : []),
  ];
}

/** With no `launch.json`, F5 gives an empty configuration, and that means the story in hand. */
const configurations: vscode.DebugConfigurationProvider = {
  async resolveDebugConfiguration(_folder, given: Partial<vscode.DebugConfiguration>) {
    // The story is played in the console, so that is always shown.
    const usual = { program: story(), internalConsoleOptions: "openOnSessionStart" };
    const configuration = { type: LANGUAGE, request: "launch", name: "Debug the story", ...usual, ...given };
    return (await hasProgram()) ? configuration : undefined;
  },
};

const adapters: vscode.DebugAdapterDescriptorFactory = {
  createDebugAdapterDescriptor: () =>
    new vscode.DebugAdapterExecutable(settings().path, ["dap", ...libraryFlags()], { cwd: workingFolder() }),
};

/** Runs a command as a task, with no shell between, so that any path is passed as it is. */
async function run(verb: "build" | "play"): Promise<void> {
  if (!(await hasProgram())) {
    return;
  }
  await vscode.workspace.saveAll(false);
  const command = verb === "play" ? ["watch", "--play"] : [verb];
  const parts = [...command, ...libraryFlags(), "--", story()];
  const execution = new vscode.ProcessExecution(settings().path, parts, { cwd: workingFolder() });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, verb, TASK_SOURCE, execution);
  task.presentationOptions = { focus: verb === "play", clear: true };
  await vscode.tasks.executeTask(task);
}

/** With the panel in front there is no active document, and the story stays the one that it has. */
async function openWorkbench(): Promise<void> {
  if (!(await hasProgram())) {
    return;
  }
  const active = vscode.window.activeTextEditor?.document;
  // A library's extension that a link has opened is no story.
  if (active?.languageId === LANGUAGE && !story().toLowerCase().endsWith(".i7x")) {
    panelStory = story();
  }
  panel ??= new Panel(() => (panel = undefined));
  showPanel();
}

function showPanel(): void {
  const args = ["serve", "--stdio", ...libraryFlags(), "--", settings().mainFile || panelStory];
  panel?.show({ program: settings().path, args, cwd: workspaceFolder() ?? path.dirname(panelStory) });
}

/** A build that succeeds prints nothing. One that is stopped has no exit code, and needs no word. */
function reportBuild({ execution: { task }, exitCode }: vscode.TaskProcessEndEvent): void {
  if (task.source !== TASK_SOURCE || task.name !== "build" || exitCode === undefined) {
    return;
  }
  if (exitCode === 0) {
    void vscode.window.showInformationMessage("The story was built.");
  } else {
    void vscode.window.showErrorMessage("The story was not built. The terminal says why.");
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("rejoinder.restart", restart),
    vscode.commands.registerCommand("rejoinder.build", () => run("build")),
    vscode.commands.registerCommand("rejoinder.play", () => run("play")),
    vscode.commands.registerCommand("rejoinder.workbench", openWorkbench),
    new vscode.Disposable(() => panel?.dispose()),
    vscode.debug.registerDebugConfigurationProvider(LANGUAGE, configurations),
    vscode.debug.registerDebugAdapterDescriptorFactory(LANGUAGE, adapters),
    vscode.tasks.onDidEndTaskProcess(reportBuild),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("rejoinder")) {
        showPanel();
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.needsStop()) {
    await client.stop();
  }
}
