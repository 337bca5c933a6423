// Whose data is whose, with the browser's own Back, reload and tabs.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newVisitor, open, openAsNewVisitor, temporaryFolder } from "./range.js";
import { textsLike } from "./screen.js";

const waitForAddress = (range, fragment) => range.wait(`the address ${fragment}`, () => new URL(range.page.url()).hash === fragment);

const goTo = (range, fragment) => range.page.evaluate((hash) => (location.hash = hash), fragment);

async function rename(range, from, to) {
  await range.click("Edit");
  await range.click(from);
  await range.page.keyboard.press("Control+a");
  await range.page.keyboard.type(to);
  await range.find("Edit •");
}

test("a link is a visit: the address follows it, Back leaves it, and only Keep stores it", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.click("Crouch");
  await range.waitUntilStored("settings.ron", /Crouch/);
  const own = await range.stored("settings.ron");

  await goTo(range, "#mp5&distance=100");
  await range.waitForLoadout("mp5");
  await range.click("Prone");
  await waitForAddress(range, "#mp5&stance=prone&distance=100");
  await range.reload();
  assert.deepEqual((await range.waitForLoadout("mp5")).setup, { loadout: "mp5", stance: "prone", distance_m: 100 });
  assert.equal(await range.stored("settings.ron"), own);

  // A link that is refused changes nothing, and gives the address back.
  await range.page.evaluate(() => location.replace("#no-such-weapon"));
  await range.find(/no-such-weapon/);
  await waitForAddress(range, "#mp5&stance=prone&distance=100");

  await range.page.goBack();
  assert.deepEqual((await range.waitForLoadout("heron-5")).setup, { loadout: "heron-5", stance: "crouch", distance_m: 10 });

  await range.page.goForward();
  await range.waitForLoadout("mp5");
  await range.click("Keep");
  await waitForAddress(range, "");
  await range.waitUntilStored("settings.ron", /mp5/);
});

test("two tabs keep their own drafts, and their loadouts in Compare add up", async (t) => {
  const visitor = await newVisitor(t);
  const [first, second] = [await open(visitor), await open(visitor, "#akm")];
  await second.clickInDrawer("Add to Compare");
  await first.page.bringToFront();
  await first.clickInDrawer("Add to Compare");
  await first.waitUntilStored("settings.ron", /compared:.*"heron-5".*"akm"/s);

  await rename(first, "Heron 5", "Egret");
  await second.page.bringToFront();
  await second.click("Edit");
  await second.click("Save");
  await second.waitForLoadout("my-akm");
  await first.page.close();

  await second.reload();
  await second.find(/^Your unsaved changes to `egret`/);
});

test("a file whose Replace is cancelled is neither stored nor put in hand", async (t) => {
  const range = await openAsNewVisitor(t);
  const path = join(temporaryFolder(t), "egret.ron");
  const drop = async (magazine) => {
    writeFileSync(path, `(name: "Egret", rpm: 700, magazine: ${magazine}, recoil: (kick: Ranged(up_deg: 0.5)))`);
    await range.dropFiles(path);
  };
  await drop(20);
  await range.waitForLoadout("egret");
  await drop(40);
  await range.click("Cancel");
  assert.equal((await range.waitFrames(3)).ammo, 20);
  assert.match(await range.stored("weapons/egret.ron"), /magazine: 20/);

  await drop(40);
  await range.click("Replace it");
  const screen = await range.wait("the larger magazine", ({ texts }) => texts.some(({ text }) => text.includes("/ 40")));
  assert.equal(textsLike(screen, /^Loaded the weapon/).length, 1);
});
