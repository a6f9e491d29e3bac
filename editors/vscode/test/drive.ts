// Writes a story in real VS Code, as an author would. Each step goes on from the one before.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { Workbench, program } from "./workbench";

const STORY = "story.ni";
const OPENING = "The Quay is a room. The brass lamp is in the Quay. The lamp oil is in the Quay.\n\n";
const RULE = `Instead of taking the brass lamp:
\tif the player carries the lamp oil:
\t\tsay "[The noun] is hot.";
\totherwise:
\t\ttry looking.

`;
const TABLE = "Table of Stock\narticle\tplace\nlamp\tQuay\noil\tQuay\n\n";

async function open(code: Workbench): Promise<void> {
  await code.page.locator(".explorer-item", { hasText: STORY }).dblclick();
  await code.page.locator(".view-line", { hasText: "Quay" }).first().click();
  await code.press("ControlOrMeta+End");
}

async function nameTheMissingProgram(code: Workbench): Promise<void> {
  await code.notification("rejoinder.path").waitFor();
  // The built-in library is named, so that an Inform on the machine makes no difference.
  const internal = path.resolve("../../library");
  code.configure({ "rejoinder.path": program("REJOINDER", "rejoinder"), "rejoinder.internal": internal });
  await code.command("Notifications: Clear All Notifications");
  await code.pick("@", "brass lamp");
  await code.press("ControlOrMeta+End");
}

/** VS Code indents after a colon, keeps the indentation otherwise, and drops it at a blank line. */
async function typeARule(code: Workbench): Promise<void> {
  await code.typeForSuggestion("Instead of tak", "taking");
  await code.typeForSuggestion("ing the br", "brass lamp");
  await code.press("ArrowDown");
  await code.page.locator(".suggest-widget .monaco-list-row.focused").waitFor();
  await code.press("Enter");
  await code.type(':\nif the player carries the lamp oil:\nsay "[The noun] is hot.";\n');
  await code.press("Backspace");
  await code.type("otherwise:\ntry looking.\n\n");
  assert.equal(await code.saved(STORY), OPENING + RULE);
}

/** Each cell of the rows ends with the list open, where Tab or Enter could take a name that was not typed. */
async function typeATable(code: Workbench): Promise<void> {
  await code.typeForSuggestion("Table of Stock\narticle\tplace\nlamp", "brass lamp");
  await code.typeForSuggestion("\tQuay", "Quay");
  await code.typeForSuggestion("\noil", "lamp oil");
  await code.type("\tQuay\n\n");
  assert.equal(await code.saved(STORY), OPENING + RULE + TABLE);
}

/** As it stands, the half-typed sentence makes a thing called `Qu`. */
async function typeADeclaration(code: Workbench): Promise<void> {
  await code.typeForSuggestion("The net is in the Qu", "Quay");
  await code.type("\n");
  await code.press("Backspace");
  await code.type("ay.\n");
  assert.equal(await code.saved(STORY), `${OPENING}${RULE}${TABLE}The net is in the Quay.\n`);
}

async function failToBuild(code: Workbench): Promise<void> {
  await code.type("The chest is a persn.");
  await code.command("Rejoinder: Build the Story");
  await code.notification("The story was not built.").waitFor();
}

async function takeAQuickFix(code: Workbench): Promise<void> {
  await code.page.locator(".view-line", { hasText: "persn" }).click();
  await code.press("End", "ArrowLeft", "ArrowLeft");
  await code.page.locator(".squiggly-error").first().waitFor();
  await code.press("ControlOrMeta+.");
  await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "person" }).waitFor();
  await code.press("Enter");
  const declarations = "The net is in the Quay.\nThe chest is a person.";
  assert.equal(await code.saved(STORY), OPENING + RULE + TABLE + declarations);
  await code.page.locator(".squiggly-error").first().waitFor({ state: "detached" });
}

async function build(code: Workbench): Promise<void> {
  await code.command("Rejoinder: Build the Story");
  await code.notification("The story was built.").waitFor();
  assert.ok(fs.existsSync(code.file("story.ulx")));
}

/** The cursor goes to the line of the `if`. */
async function stopAtABreakpoint(code: Workbench): Promise<void> {
  await code.pick(":4:1", "line 4");
  await code.press("F9");
  await code.page.locator(".codicon-debug-breakpoint").first().waitFor();
  await code.press("F5");
  await code.consoleLine("brass lamp").waitFor();
  await code.typeInConsole("take brass lamp");
  await code.stoppedAt(4).waitFor();
}

async function stepAndReadAValue(code: Workbench): Promise<void> {
  await code.press("F10");
  await code.stoppedAt(7).waitFor();
  const variables = code.page.locator(".debug-variables .monaco-list-row");
  await variables.filter({ hasText: /^Action$/ }).click();
  await variables.filter({ hasText: /^noun.*the brass lamp/ }).waitFor();
  await code.typeInConsole("the number of things in the location");
  await code.consoleLine(/^4$/).waitFor();
  await code.page.screenshot({ path: "out/debugging.png" });
}

async function stepBackAndAskWhy(code: Workbench): Promise<void> {
  await code.page.locator(".debug-toolbar .codicon-debug-step-back").click();
  await code.stoppedAt(4).waitFor();
  await code.press("F5");
  await code.stoppedAt(4).waitFor({ state: "detached" });
  await code.typeInConsole(":why");
  await code.consoleLine("ended the action, on line 7").waitFor();
  await code.page.screenshot({ path: "out/why.png" });
  await code.press("Shift+F5");
  await code.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  await code.page.locator(".view-line", { hasText: "chest" }).first().click();
}

async function playInThePanel(code: Workbench): Promise<void> {
  await code.command("Rejoinder: Open the Workbench");
  await code.panel.locator("#turn-0").waitFor();
  for (const command of ["take oil", "take brass lamp"]) {
    await code.panel.getByLabel("Command", { exact: true }).fill(command);
    await code.press("Enter");
  }
  await code.panel.locator("#turn-2", { hasText: "The brass lamp is hot." }).waitFor();
}

/** The click puts the editor's cursor on the `say`, where the text is then changed and not saved. */
async function followAWordAndRewordIt(code: Workbench): Promise<void> {
  await code.panel.locator("#turn-2 .line").first().click({ position: { x: 12, y: 12 } });
  await code.page.locator(".statusbar-item", { hasText: "Ln 5," }).waitFor();
  await code.page.locator(".view-line", { hasText: "hot" }).click();
  await code.press("End", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await code.type(" today");
  await code.panel.locator("#turn-2.changed ins", { hasText: "today" }).waitFor();
  await code.page.screenshot({ path: "out/workbench.png" });
  assert.ok(!fs.readFileSync(code.file(STORY), "utf8").includes("today"));
  await code.command("File: Revert File");
  await code.panel.locator("#turn-2:not(.changed)").waitFor();
  await code.page.locator(".tab", { hasText: "Workbench" }).click({ button: "middle" });
  await code.page.locator(".view-line", { hasText: "chest" }).first().click();
}

async function followALinkInAHover(code: Workbench): Promise<void> {
  await code.pick(":3:14", "line 3");
  await code.command("Show or Focus Hover");
  const link = code.page.locator(".monaco-hover a", { hasText: "standard taking rule" });
  await link.waitFor();
  await code.page.screenshot({ path: "out/hover.png" });
  await link.click();
  await code.page.locator(".tab.active", { hasText: ".i7x" }).waitFor();
  await code.page.locator(".view-line", { hasText: /standard\staking\srule/ }).first().waitFor();
}

const STEPS = [
  open,
  nameTheMissingProgram,
  typeARule,
  typeATable,
  typeADeclaration,
  failToBuild,
  takeAQuickFix,
  build,
  stopAtABreakpoint,
  stepAndReadAValue,
  stepBackAndAskWhy,
  playInThePanel,
  followAWordAndRewordIt,
  followALinkInAHover,
];

async function drive(code: Workbench): Promise<void> {
  for (const step of STEPS) {
    try {
      await step(code);
    } finally {
      await code.page.screenshot({ path: "out/last.png" });
      code.keepLogs("out/logs");
    }
    console.log(`ok ${step.name}`);
  }
}

async function main(): Promise<void> {
  const code = new Workbench();
  process.once("SIGINT", () => void code.stop());
  try {
    code.write(STORY, OPENING);
    code.configure({ "rejoinder.path": code.file("not-installed") });
    await code.start(path.resolve("out/driven.vsix"));
    await drive(code);
  } finally {
    await code.stop();
  }
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
