import assert from "node:assert/strict";
import * as fs from "node:fs";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { benchTest } from "./bench.js";

/** A row of rooms, too long to be shown whole. */
const PIER = Array.from({ length: 20 }, (_, index) => {
  const before = index === 0 ? "the Quay" : `Berth B${String(index)}`;
  return `Berth B${String(index + 1)} is east of ${before}.`;
}).join("\n");

benchTest("a room is found on the map, which follows the player and is saved", async (bench) => {
  bench.edit(/$/, `\n\n${PIER}\n`);
  await bench.open();
  await bench.type("north");
  await bench.view("map");
  await bench.see(".room.here", "Ferry Office");
  const far = await bench.see(".room", "Berth B20");
  const isInSight = async () => ((await far.boundingBox())?.x ?? Infinity) < 680;
  assert.ok(!(await isInSight()));
  await bench.page.getByLabel("Find a room").fill("b20");
  await bench.see("#room-card", "west to Berth B19");
  assert.ok(await isInSight());

  const before = await far.boundingBox();
  bench.edit(/$/, "\nThe Slip is west of the Quay.\n");
  await bench.see(".room", "Slip");
  assert.deepEqual(await far.boundingBox(), before);

  const [download] = await Promise.all([bench.page.waitForEvent("download"), bench.press("Save SVG")]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^<svg.*<style>.*Berth B20/s);
});

benchTest("the map is moved by the pointer and by the keyboard", async (bench) => {
  await bench.open();
  await bench.view("map");
  const room = await bench.see(".room.here");
  const box = async () => (await room.boundingBox()) ?? assert.fail("The room is not drawn.");
  const first = await box();
  await bench.page.mouse.move(40, 400);
  await bench.page.mouse.down();
  await bench.page.mouse.move(90, 400);
  await bench.page.mouse.up();
  assert.equal(Math.round((await box()).x - first.x), 50);
  await bench.page.locator("#plan").press("+");
  assert.ok((await box()).width > first.width);
});

benchTest("the Index is searched, links to its source, and shows present values", async (bench) => {
  await bench.open();
  await bench.type("north", "take ticket");
  await bench.view("index");
  await bench.page.getByLabel("Search the Index").fill("calling ferry");
  await (await bench.see(".hits a.name", /^calling the ferry rule$/)).click();
  await (await bench.see("#rulebook-instead ol li", "calling the ferry rule")).locator("a.source").click();
  await bench.see("#source .target", "Instead of pushing the horn");
  await (await bench.see(".pages a", "World")).click();
  await (await bench.see("#the-ticket .now", "carried by yourself")).click();
  await bench.see("#the-ticket .present", "carried by yourself");
  bench.edit("Good for one", "Good for no");
  await bench.see("#the-ticket .article > dl", "Good for no");
  await (await bench.see(".pages a", "Tables")).click();
  await (await bench.see(".entry summary", "Table of Crossings")).click();
  await bench.see(".present td", "Great Holm");
});

benchTest("a thread is named and blessed, and then its change is read and blessed", async (bench) => {
  await bench.open();
  await bench.type("x horn", "west");
  await bench.view("skein");
  await (await bench.see(".thread > summary", /Thread 1.*not blessed/)).click();
  await bench.page.getByLabel("Name", { exact: true }).fill("horn");
  await bench.press("Bless");
  await bench.see(".thread > summary", /horn.*commands blessed/);
  assert.equal(fs.readFileSync(bench.file("Harbour.tests/horn.commands"), "utf8"), "x horn\nwest\n");

  bench.edit("Only water", "Only fog");
  await bench.see("#changed-threads", "2");
  for (const name of ["horn", "Test me"]) {
    await bench.press(name);
    const thread = await bench.see(".thread[open]", name);
    await thread.locator(".hunk", { hasText: "Only fog" }).locator("del", { hasText: "water" }).waitFor();
    await thread.getByRole("button", { name: "Bless" }).click();
    await thread.locator(".pill.blessed").click();
  }
  assert.equal(await bench.finish("test"), 0);
});

benchTest("the static Index is read and searched from its files", async (bench) => {
  assert.equal(await bench.finish("index", "-o", "pages"), 0);
  await bench.page.goto(pathToFileURL(bench.file("pages/index.html")).href);
  await bench.page.getByLabel("Search the Index").fill("plunger");
  await bench.page.keyboard.press("Enter");
  await bench.see("#found", "1 found");
  await (await bench.see(".hits li:not([hidden]) a.name")).click();
  await (await bench.see("#the-horn[open] dd", "plunger")).locator("a.source").click();
  await bench.see(":target", "The horn is in the Quay.");
});

benchTest("no view breaks a rule of accessibility, in either theme", async (bench) => {
  await bench.open();
  await bench.type("west");
  bench.edit("Only water", "Only fog");
  await bench.see(".turn.changed");
  await bench.page.evaluate(axe.source);
  /** @type {[string, string, string][]} */
  const views = [
    ["story", "#turn-1 .why > summary", ".account"],
    ["map", ".room.here", "#room-article dl"],
    ["index", '.pages a[href="world.html"]', ".now"],
    ["skein", ".thread > summary", ".controls"],
  ];
  for (const [view, opener, opened] of views) {
    await bench.view(view);
    await (await bench.see(opener)).click();
    await bench.see(opened);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await bench.page.emulateMedia({ colorScheme });
      await bench.see(`html[data-theme="${colorScheme}"]`);
      const { violations } = /** @type {axe.AxeResults} */ (await bench.page.evaluate("axe.run()"));
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}, ${id}: ${html}`)),
        [],
      );
    }
  }
});
