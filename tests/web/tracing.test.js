// From a screenshot to a first shot. The picture has eight holes 3° apart, the first at its centre, under 90° across.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, casePath, openAsNewVisitor } from "./range.js";

const WALL = casePath("pictures/wall.jpg");
// The form takes this much of the right side.
const FORM_WIDTH = 312;

async function traceAndFire(range) {
  await range.find("Click the first hole");
  const { width, height } = range.page.viewportSize();
  await range.clickAt({ x: (width - FORM_WIDTH) / 2, y: height / 2 });
  await range.find("8 HOLES");
  await range.click("Choose");
  await range.click("Counter-Strike 2");
  // Counter-Strike's 90° is across 4:3, so the last hole's 123 pixels are 240 × tan 27.1°.
  await range.find(/^It climbs 27\.[01]° in 8 shots/);
  await range.click("Fire");
  await range.waitForLoadout("traced-weapon");
}

test("a dropped picture is traced and fired, and is not stored", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.dropFiles(WALL);
  await traceAndFire(range);
  assert.equal((await range.fireMagazine()).length, 8);
  assert.match(await range.stored("weapons/traced-weapon.ron"), /Traced from a screenshot/);
  assert.ok(await range.page.evaluate(() => JSON.stringify(localStorage).length < 5_000));
});

test("a pasted picture is traced with a finger", async (t) => {
  const range = await openAsNewVisitor(t, "", PHONE);
  await range.page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.jpg"));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, [...readFileSync(WALL)]);
  await traceAndFire(range);
});
