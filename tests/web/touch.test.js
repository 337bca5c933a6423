// A phone held sideways, with no mouse and no keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openAsNewVisitor } from "./range.js";
import { middleOf } from "./screen.js";

// d · tan θ for the three questions of the first lesson.
const ANSWERS = ["9.1", "0.52", "2.68"];

test("a lesson is finished by touch alone", async (t) => {
  const range = await openAsNewVisitor(t, "", PHONE);
  await range.click("Learn");
  for (const answer of ANSWERS) {
    await range.click("Ask me");
    for (const key of answer) await range.click(key);
    await range.click("Predict");
    await range.click("Fire");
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
