// Links: opening them, and making them with Share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { casePath, newVisitor, open, openAsNewVisitor, site } from "./range.js";
import { textsLike } from "./screen.js";

const ABOUT_A_LINK = /\blink\b/;

test("a link opens its set-up, and so does the next one in the same tab", async (t) => {
  const range = await openAsNewVisitor(t, "#akm+vertical-grip&stance=crouch&distance=50");
  const { setup } = await range.waitForLoadout("akm+vertical-grip");
  assert.deepEqual([setup.stance, setup.distance_m], ["crouch", 50]);

  await range.page.goto(`${site.address}#mp5&stance=prone&seed=9`);
  const next = await range.waitForLoadout("mp5");
  assert.deepEqual([next.setup.stance, next.setup.distance_m, Number(next.seed)], ["prone", 25, 9]);
});

test("Share's link carries a weapon of the user's own, and says so when it is cut short", async (t) => {
  const author = await newVisitor(t);
  await author.grantPermissions(["clipboard-read", "clipboard-write"]);
  const original = await open(author);
  await original.dropFiles(casePath("keyframes.ron"));
  await original.waitForLoadout("keyframes");
  await original.click("Share");
  await original.click("Copy");
  const link = await original.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.address}#`) && link.length < 2000, link);
  await original.page.keyboard.press("Escape");
  const holes = await original.fireMagazine();
  await original.page.close();

  await t.test("a stranger fires the same holes, and has nothing saved", async (t) => {
    const range = await openAsNewVisitor(t, link);
    await range.waitForLoadout("keyframes");
    assert.deepEqual(await range.fireMagazine(), holes);
    assert.equal(await range.stored("weapons/keyframes.ron"), null);
  });

  await t.test("a damaged link gives one sentence and the plain range", async (t) => {
    const range = await openAsNewVisitor(t, link.slice(0, -40));
    const screen = await range.wait("the complaint", (screen) => textsLike(screen, ABOUT_A_LINK).length > 0);
    assert.equal(textsLike(screen, ABOUT_A_LINK).length, 1);
    assert.deepEqual(screen.setup, { loadout: "heron-5", stance: "stand", distance_m: 10 });
  });
});

test("a link can be pasted into Open…", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.grantPermissions(["clipboard-read", "clipboard-write"]);
  const range = await open(visitor);
  await range.page.evaluate((link) => navigator.clipboard.writeText(link), `${site.address}#svd&distance=100`);
  await range.clickInDrawer("Open…");
  await range.click(/^Paste/);
  await range.page.keyboard.press("ControlOrMeta+V");
  await range.waitFrames(2);
  await range.page.keyboard.press("Enter");
  assert.equal((await range.waitForLoadout("svd")).setup.distance_m, 100);
});
