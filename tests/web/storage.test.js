// What the user keeps: in the browser's storage, and in a backup.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newVisitor, open, openAsNewVisitor, temporaryFolder } from "./range.js";
import { textsLike } from "./screen.js";

const ABOUT_STORAGE = /last only until you close/;

async function saveAkmAsOwn(range) {
  await range.click("Edit");
  await range.click("Save");
  await range.waitForLoadout("my-akm");
}

function refuseStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    },
  });
}

function fillStorage() {
  let filler = "";
  for (let length = 1 << 23; length >= 1; length /= 2) {
    try {
      localStorage.setItem("another-page", filler + "x".repeat(length));
      filler += "x".repeat(length);
    } catch {
      // That much did not fit, so half as much is next.
    }
  }
}

test("a saved weapon and a setting survive a reload", async (t) => {
  const range = await openAsNewVisitor(t, "#akm");
  await saveAkmAsOwn(range);
  await range.click("Settings");
  await range.click("Valorant");
  await range.click("Invert");
  await range.waitUntilStored("settings.ron", /invert: true/);
  assert.match(await range.stored("weapons/my-akm.ron"), /rpm: 600/);

  await range.reload();
  await range.waitForLoadout("my-akm");
  await range.click("Settings");
  await range.click("Invert");
  await range.wait("the setting switched off again", async () => !/invert: true/.test(await range.stored("settings.ron")));
  assert.match(await range.stored("settings.ron"), /Valorant/);
});

test("a weapon that is saved in one tab appears in another", async (t) => {
  const visitor = await newVisitor(t);
  const [first, second] = [await open(visitor), await open(visitor, "#akm")];
  await saveAkmAsOwn(second);
  await second.page.close();
  await first.pickWeapon({ inHand: "Heron 5", search: "my-akm" });
  assert.equal((await first.waitForLoadout("my-akm")).ammo, 30);
});

for (const [trouble, cause] of Object.entries({ refused: refuseStorage, full: fillStorage })) {
  test(`storage that is ${trouble} is said once, a save is not called saved, and all goes on`, async (t) => {
    const visitor = await newVisitor(t);
    await visitor.addInitScript(cause);
    const range = await open(visitor, "#akm");
    const complaints = (screen) => textsLike(screen, ABOUT_STORAGE).length;
    await range.click("Keep");
    assert.equal(complaints(await range.wait("the complaint", complaints)), 1);
    await range.wait("its end", (screen) => complaints(screen) === 0);

    await saveAkmAsOwn(range);
    await range.find(/^Not stored.*Save my files/);
    assert.deepEqual(textsLike(await range.read(), /^Saved/), []);
    assert.equal((await range.fireMagazine()).length, 30);
  });
}

for (const isPromised of [true, false]) {
  test(`a first save asks for lasting storage, and ${isPromised ? "gets it" : "else points to a backup"}`, async (t) => {
    const range = await openAsNewVisitor(t, "#akm");
    await range.page.evaluate((answer) => {
      navigator.storage.persist = async () => (window.wasAsked = true) && answer;
    }, isPromised);
    await saveAkmAsOwn(range);
    assert.ok(await range.page.evaluate(() => window.wasAsked));
    const advice = textsLike(await range.waitFrames(2), /may clear your files.*Save my files/);
    assert.equal(advice.length, isPromised ? 0 : 1);
  });
}

test("a backup takes the user's files to another browser, and asks before it replaces one", async (t) => {
  const home = await openAsNewVisitor(t, "#akm");
  await saveAkmAsOwn(home);
  const weapon = await home.stored("weapons/my-akm.ron");
  await home.click("Settings");
  await home.scrollTo("Save my files", { over: "Crosshair" });
  const backup = await home.download("Save my files");
  const path = join(temporaryFolder(t), backup.name);
  writeFileSync(path, backup.bytes);
  await home.page.close();

  const school = await openAsNewVisitor(t);
  await school.click("Prone");
  await school.waitUntilStored("settings.ron", /prone/i);
  await school.pickFiles(path);
  await school.click("Replace mine");
  await school.waitUntilStored("weapons/my-akm.ron", /rpm/);
  assert.equal(await school.stored("weapons/my-akm.ron"), weapon);
});
