// The class link, as a screen reader finds it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { STEPS, answerTo } from "./first-lesson.js";
import { newVisitor, open, openAsNewVisitor } from "./range.js";

const CHROMEBOOK = { viewport: { width: 1366, height: 650 } };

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

  for (const [index, step] of STEPS.entries()) {
    await paragraph(`STEP ${index + 1} OF 3 · EXPLORE`).waitFor();
    await press("Ask me");
    const question = await paragraph(step[0]).textContent();
    await page.getByRole("textbox", { name: "Your answer" }).fill(answerTo(question, step));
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
