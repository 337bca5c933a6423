// A phone held sideways, with no mouse and no keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { STEPS, answerTo } from "./first-lesson.js";
import { PHONE, openAsNewVisitor } from "./range.js";
import { middleOf, textsLike } from "./screen.js";

// For this long after a question appears, its keypad takes no tap.
const DOUBLE_TAP_MS = 500;

// The wall and the answer's field show digits too, so a key is the one of its name that is on the keypad.
async function typeOnKeypad(range, keys) {
  const [top, bottom] = [await range.find("←"), await range.find(")")];
  const isOnKeypad = ({ x, y }) => x <= top.x + top.width && y >= top.y && y <= bottom.y + bottom.height;
  const screen = await range.read();
  for (const key of keys) {
    await range.clickAt(textsLike(screen, key).map(middleOf).find(isOnKeypad));
  }
}

test("a lesson is finished by touch alone", async (t) => {
  const range = await openAsNewVisitor(t, "", PHONE);
  await range.click("Learn");
  for (const step of STEPS) {
    await range.click("Ask me");
    const question = await range.find(step[0]);
    await sleep(DOUBLE_TAP_MS);
    // The same key twice in a row is two taps.
    await typeOnKeypad(range, `${answerTo(question.text, step)}×11÷11`);
    await range.click("Predict");
    await range.click("Shine");
    await range.find(/^Right/);
    await range.click("Next");
  }
  assert.match((await range.find(/^Finished/)).text, /3 of 3/);
});

test("a drag aims, and the button fires", async (t) => {
  const range = await openAsNewVisitor(t, "#m9&off=spread", PHONE);
  await range.waitForLoadout("m9");
  await range.touch("touchStart", { x: 420, y: 200 });
  await range.touch("touchMove", { x: 440, y: 180 });
  await range.touch("touchEnd");
  await range.touch("touchStart", middleOf(await range.find("FIRE")));
  await range.touch("touchEnd");
  const { holes } = await range.wait("a hole", (screen) => screen.holes.length > 0);
  assert.equal(holes.length, 1);
  assert.ok(holes[0][0] > 0.1 && holes[0][1] > 0.1, `${holes[0]} is not up and to the right`);
});

test("a tap outside closes the top dialog, and does nothing else", async (t) => {
  const range = await openAsNewVisitor(t, "#m9", PHONE);
  const fire = middleOf(await range.find("FIRE"));
  await range.page.keyboard.press("F1");
  await range.click("Space");
  for (const top of [/^Press a key/, "Controls"]) {
    await range.find(top);
    await range.clickAt(fire);
    await range.wait(`the end of ${top}`, (screen) => textsLike(screen, top).length === 0);
  }
  assert.deepEqual((await range.read()).holes, []);
  await range.clickAt(fire);
  await range.wait("a hole", (screen) => screen.holes.length === 1);
});

test("two fingers that move to twice their distance double the zoom", async (t) => {
  const range = await openAsNewVisitor(t, "", PHONE);
  await range.find("FIRE");
  await range.touch("touchStart", { x: 300, y: 200 }, { x: 400, y: 200 });
  await range.touch("touchMove", { x: 300, y: 200 }, { x: 500, y: 200 });
  await range.touch("touchEnd");
  const screen = await range.read();
  assert.ok(Math.abs(screen.pinch_zoom - 2) < 0.01, `the zoom is ${screen.pinch_zoom}`);
  assert.deepEqual(screen.hand_deg, [0, 0]);
});
