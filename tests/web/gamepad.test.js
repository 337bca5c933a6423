// A made-up gamepad, which the page finds as it would a real one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newVisitor, open } from "./range.js";

const RIGHT_TRIGGER = 7;

// The class is the browser's own, so that the engine's checks of its type pass.
function plugIn() {
  const fake = (type, fields) => Object.create(type.prototype, Object.getOwnPropertyDescriptors(fields));
  window.rumbles = [];
  window.pad = fake(Gamepad, {
    id: "Made-up",
    index: 0,
    connected: true,
    mapping: "standard",
    timestamp: 0,
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => fake(GamepadButton, { pressed: false, touched: false, value: 0 })),
    vibrationActuator: { playEffect: async (_, effect) => window.rumbles.push(effect) },
  });
  navigator.getGamepads = () => [window.pad];
}

test("a stick turns the view by its rate, the trigger fires and rumbles, and unplugging lets go", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.addInitScript(plugIn);
  const range = await open(visitor, "#m249");
  await range.waitForLoadout("m249");

  // 0.575 is halfway from the dead zone to the rim, so an aimed view turns by a quarter of 110° a second.
  await range.page.evaluate(() => (window.pad.axes[2] = 0.575));
  const before = await range.wait("a turn", (screen) => screen.hand_deg[0] > 0);
  const after = await range.waitFrames(5);
  const rate = (after.hand_deg[0] - before.hand_deg[0]) / (after.time_s - before.time_s);
  assert.ok(Math.abs(rate - 27.5) < 0.01, `${rate}° a second`);

  await range.page.evaluate((trigger) => {
    window.pad.axes[2] = 0;
    Object.assign(window.pad.buttons[trigger], { pressed: true, value: 1 });
  }, RIGHT_TRIGGER);
  await range.wait("three shots", (screen) => screen.ammo <= before.ammo - 3);
  await range.page.evaluate(() => (window.pad = null));
  const { ammo } = await range.waitFrames(3);
  assert.ok(ammo > 0);
  assert.equal((await range.waitFrames(5)).ammo, ammo);
  assert.ok(await range.page.evaluate(() => window.rumbles.length > 0));
});
