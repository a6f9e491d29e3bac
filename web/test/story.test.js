import assert from "node:assert/strict";
import * as fs from "node:fs";
import { benchTest } from "./bench.js";

/** Within the first word of a line. */
const FIRST_WORD = { position: { x: 10, y: 12 } };

benchTest("the demo is played to its end", async (bench) => {
  await bench.open();
  await bench.type("north", "take ticket", "south", "push horn");
  await bench.see("#turn-4", "The ferry has come for you.");
});

benchTest("a save marks the turns that it changes, and no others", async (bench) => {
  await bench.open();
  await bench.type("west", "push horn");
  bench.edit("Only water lies", "Only grey water lies");
  assert.equal(await (await bench.see("#turn-1.changed ins")).textContent(), "grey");
  assert.equal(await bench.page.locator(".turn.changed").count(), 1);
  bench.edit("HOOOM", "PARP");
  await bench.see("#turn-2.changed .was del", "HOOOM");
  await bench.type("look");
  assert.equal(await bench.page.locator(".turn.changed").count(), 0);
});

benchTest("an error is shown over a game that goes on", async (bench) => {
  await bench.open();
  await bench.type("west");
  bench.edit("follow the foghorn rule", "fulminate the foghorn");
  await bench.see("#problems .errors pre", "fulminate");
  await bench.type("push horn");
  await bench.see("#turn-2", "HOOOM");
  await (await bench.see("#problems a.source")).click();
  await bench.see("#source .target", "fulminate");
  bench.edit("fulminate the foghorn", "follow the foghorn rule");
  await bench.page.locator("#problems .errors").waitFor({ state: "detached" });
});

benchTest("a story that cannot be built says so, and starts once it can", async (bench) => {
  bench.edit("follow the foghorn rule", "fulminate the foghorn");
  await bench.open();
  await bench.see(".notice", "cannot be built yet");
  bench.edit("fulminate the foghorn", "follow the foghorn rule");
  await bench.see("#turn-0", "Wet stones");
});

benchTest("a word leads to its source, and a response to the sentence that replaces it", async (bench) => {
  await bench.open();
  await bench.type("west");
  await (await bench.see("#turn-0 .line", "Wet stones")).click(FIRST_WORD);
  await bench.see("#source .target", "The Quay is a room.");
  await (await bench.see("#turn-1 .line", "Only water")).click(FIRST_WORD);
  const sentence = `The can't go that way rule response (A) is "Only water lies that way."`;
  await bench.see("#source .target", sentence);
  await bench.see("#origin dt:text-is('replaced') + dd", "story.ni");
  await bench.press("Copy sentence");
  await bench.see("#toast", "Copied");
  assert.equal(await bench.page.evaluate(() => navigator.clipboard.readText()), `${sentence}.`);
});

benchTest("a word is still found after a save has moved its line", async (bench) => {
  await bench.open();
  await bench.type("push horn");
  await (await bench.see("#turn-1 .why > summary")).click();
  await bench.see("#turn-1 .account li", /calling the ferry rule story.ni:24/);
  bench.edit("The Quay is a room.", "The tide is a number that varies.\n\nThe Quay is a room.");
  await bench.see("#turn-1 .account li", /calling the ferry rule story.ni:26/);
  await (await bench.see("#turn-1 .line", "No ferry")).click(FIRST_WORD);
  await bench.see("#source .target", "No ferry comes");
});

benchTest("going back to a turn and typing makes a branch", async (bench) => {
  await bench.open();
  await bench.type("north", "take ticket");
  await (await bench.see("#turn-1 .command button")).click();
  await bench.see(".ahead", "take ticket");
  await bench.type("x timetable");
  await bench.see("#turn-2", "Little Holm");
  await bench.view("skein");
  await bench.see(".thread", "Thread 2");
  await (await bench.see('.knot[data-count="2"]', "take ticket")).click();
  await bench.see("#turn-2", "take ticket");
});

benchTest("what a story prints and names stays text", async (bench) => {
  const markup = "<img src=x onerror=alert(1)><b id=intruder>";
  bench.edit("The Last Ferry", markup);
  bench.edit("Wet stones", markup);
  bench.edit(/$/, "\n\nThe <b>Cove</b>&amp is east of the Quay.\n");
  await bench.open();
  await bench.see("#title", markup);
  await bench.type(markup);
  await bench.see("#turn-0 .line", `${markup} run down`);
  await bench.view("map");
  await bench.see(".room", "<b>Cove");
  await bench.view("index");
  await bench.see(".gist", markup);
  await bench.view("skein");
  await bench.see(".knot", markup);
  assert.equal(await bench.page.locator("#intruder, b, img").count(), 0);
});

benchTest("the page finds a server that is started again, which remembers what was played", async (bench) => {
  await bench.open();
  await bench.type("x horn");
  await bench.stopServer();
  await bench.see("#connection", "rejoinder serve");
  bench.edit("Wet stones", "Dry stones");
  await bench.serve();
  await bench.see("#turn-0", "Dry stones");
  assert.ok(await bench.page.locator("#connection").isHidden());
  await bench.view("skein");
  await bench.see(".knot", "x horn");
});

benchTest("a story's windows, graphics, links, keys and timer work", async (bench) => {
  fs.copyFileSync(new URL("windows.ni", import.meta.url), bench.file("Harbour.inform/Source/story.ni"));
  await bench.open();
  await bench.see(".grid", "Chart room");
  await bench.see('.canvas rect[fill="#336699"]');
  await bench.see(".side", "In the margin");
  await (await bench.see("a.link", "the hatch")).click();
  await bench.see("#turn-1", "Link 7.");
  await bench.page.locator("#command").press("q");
  await bench.see("#turn-2", "Key q.");
  await (await bench.see(".canvas")).click();
  await bench.see("#turn-3", "Clicked.");
  await bench.see("#turn-4", "Time passed.");
});

benchTest("the last turn stays in sight when the window is narrowed", async (bench) => {
  await bench.page.setViewportSize({ width: 1000, height: 400 });
  await bench.open();
  await bench.type("north", "south", "north", "south", "push horn");
  await bench.page.setViewportSize({ width: 300, height: 400 });
  await bench.page.waitForFunction(() => {
    const { scrollHeight, scrollTop, clientHeight, clientWidth } =
      document.getElementById("transcript") ?? document.body;
    return clientWidth <= 300 && scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 8;
  });
});
