// The class link, as a screen reader finds it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newVisitor, open, openAsNewVisitor } from "./range.js";

const CHROMEBOOK = { viewport: { width: 1366, height: 650 } };
const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);

// For each step of the first lesson: its question, and the answer from the numbers in that.
const STEPS = [
  [/^At (\d+)°, the beam is .* on a wall (\d+) m away\?$/, (angle, distance) => distance * tan(angle)],
  [/^The wall is (\d+) m away, and the beam is (\d+)° up/, (distance, angle) => distance * tan(angle)],
  [/^A mark is ([\d.]+) m high, on a wall (\d+) m away/, (height, distance) => (Math.atan2(height, distance) * 180) / Math.PI],
];

test("a lesson is finished by roles and names alone, and a reload keeps its steps", async (t) => {
  const visitor = await newVisitor(t, CHROMEBOOK);
  await visitor.addInitScript(() => {
    addEventListener("recoil-range-ready", () => queueMicrotask(() => (window.firstSeen = window.recoilRangeScreen)));
  });
  const range = await open(visitor, "#class");
  const { page } = range;
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  const paragraph = (text) => page.locator("#mirror").getByRole("paragraph").filter({ hasText: text });
  assert.equal(await page.title(), "Angles and distances");
  assert.equal(await page.evaluate(() => window.firstSeen.setup.loadout), "pointer");

  await page.getByRole("slider", { name: "Angle up" }).press("ArrowRight");
  await paragraph("is tilted up by 11°").waitFor();

  for (const [index, [question, work]] of STEPS.entries()) {
    await paragraph(`STEP ${index + 1} OF 3 · EXPLORE`).waitFor();
    await press("Ask me");
    const [, ...numbers] = (await paragraph(question).textContent()).match(question);
    await page.getByRole("textbox", { name: "Your answer" }).fill(work(...numbers.map(Number)).toFixed(2));
    await press("Predict");
    await paragraph("Now shine the lamp").waitFor();
    await press("Shine");
    await page.locator("[aria-live]", { hasText: "Right: it is" }).waitFor();
    await press("Next");
    if (index === 0) {
      await range.waitUntilStored("settings.ron", /is_right: true/);
      await range.reload();
    }
  }
  await paragraph("Finished: 3 of 3 right").waitFor();
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /recoil|weapon|fire|shot|gun/i);
});

test("the range has no mirror until it is asked for, and then its buttons work", async (t) => {
  const range = await openAsNewVisitor(t);
  assert.equal(await range.page.locator("#mirror > *").count(), 0);
  await range.page.getByRole("button", { name: "Make every screen readable" }).press("Enter");
  await range.page.getByRole("button", { name: "Prone" }).press("Enter");
  await range.wait("the new stance", (screen) => screen.setup.stance === "prone");
});

test("a lesson in which nothing moves draws next to no frames, and wakes at a key", async (t) => {
  const range = await openAsNewVisitor(t, "#class", CHROMEBOOK);
  const framesInASecond = async () => {
    const { frame } = await range.read();
    await range.page.waitForTimeout(1_000);
    return (await range.read()).frame - frame;
  };
  await range.wait("a rest", async () => (await framesInASecond()) + (await framesInASecond()) <= 2);
  await range.page.keyboard.press("ArrowUp");
  await range.find("angle = 11°");
});
