// The gun, the mouse, the keys and the sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktopRows, newVisitor, open, openAsNewVisitor } from "./range.js";

const VIEW = { x: 640, y: 300 };

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

async function waitForMouse(range, isHeld) {
  const isLocked = () => range.page.evaluate(() => document.pointerLockElement !== null);
  const what = isHeld ? "a held mouse" : "a free mouse";
  return range.wait(what, async (screen) => screen.aiming === isHeld && (await isLocked()) === isHeld);
}

// Notes when each sound is to start, on its context's clock.
function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  window.heard = [];
  AudioBufferSourceNode.prototype.start = function (time) {
    window.heard.push({ time, loudest: this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b)) });
    start.call(this, time);
  };
}

test("a magazine makes the same holes as on the desktop", async (t) => {
  const range = await openAsNewVisitor(t, "#akm+compensator&distance=40&seed=5");
  await range.waitForLoadout("akm+compensator");
  const holes = await range.fireMagazine();
  const rows = desktopRows(t, "spray", "akm+compensator", "--distance", "40", "--seed", "5");
  assert.equal(holes.length, rows.length);
  holes.forEach(([x, y], index) => {
    // The CSV has nine decimals.
    assertNear(x, Number(rows[index].x_m), 1e-9);
    assertNear(y, Number(rows[index].y_m), 1e-9);
  });
});

test("each shot is sounded on the audio clock", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.addInitScript(listen);
  const range = await open(visitor, "#akm");
  await range.clickInDrawer("Clear");
  await range.fireMagazine();
  const heard = await range.page.evaluate(() => window.heard);
  assert.ok(heard.length >= 30, `${heard.length} sounds`);
  assert.ok(heard.every(({ time, loudest }) => time > 0 && loudest > 0));
});

test("Esc frees the mouse and a click takes it back, without firing", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.clickAt(VIEW);
  await waitForMouse(range, true);
  await range.page.keyboard.press("Escape");
  await waitForMouse(range, false);
  await range.clickAt(VIEW);
  await waitForMouse(range, true);

  // A real Esc never reaches the page: the browser ends the lock itself. Headless Chromium leaves that to a script.
  await range.page.evaluate(() => document.exitPointerLock());
  await waitForMouse(range, false);
  await range.clickAt(VIEW);
  assert.equal((await waitForMouse(range, true)).ammo, 30);
});

test("100 counts of a held mouse turn the aim by 3.3°", async (t) => {
  const range = await openAsNewVisitor(t, "#m9&hip&off=spread");
  await range.waitForLoadout("m9");
  await range.clickAt(VIEW);
  await waitForMouse(range, true);
  await range.page.mouse.move(VIEW.x + 100, VIEW.y);
  await range.waitFrames(2);
  await range.page.mouse.down();
  await range.page.mouse.up();
  const { holes } = await range.wait("a hole", (screen) => screen.holes.length === 1);
  assertNear(holes[0][0], 25 * Math.tan((3.3 * Math.PI) / 180), 1e-6);
});

test("the browser keeps its own keys, and the range the rest", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), { capture: true }));
  const keptByRange = {};
  for (const key of ["F5", "F11", "F12", "Control+r", "Control+v", "Space", "Tab", "F1", "Control+z"]) {
    await range.page.keyboard.press(key);
    keptByRange[key] = await range.page.evaluate(() => window.lastKey.defaultPrevented);
  }
  assert.deepEqual(
    Object.keys(keptByRange).filter((key) => keptByRange[key]),
    ["Space", "Tab", "F1", "Control+z"],
  );
});
