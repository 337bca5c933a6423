// Browsers that refuse the clipboard, the pointer lock or full screen, or that have none. The range says so and goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../../web/server.js";
import { DIST } from "./browser.js";
import { newVisitor, open, openAsNewVisitor } from "./range.js";
import { textsLike } from "./screen.js";

// Chromium itself refuses all three to a page with these headers, as it does in another site's frame.
const FORBIDDING = {
  "Content-Security-Policy": "sandbox allow-scripts allow-same-origin",
  "Permissions-Policy": "clipboard-write=(), fullscreen=()",
};

function removeAll() {
  delete Navigator.prototype.clipboard;
  delete Element.prototype.requestPointerLock;
  delete Document.prototype.exitPointerLock;
  delete Document.prototype.pointerLockElement;
  delete Element.prototype.requestFullscreen;
  delete Element.prototype.webkitRequestFullscreen;
}

// The older way to copy, which the range tries next.
function refuseCopyCommand() {
  document.execCommand = () => false;
}

for (const trouble of ["refused", "absent"]) {
  test(`in a browser where they are ${trouble}`, async (t) => {
    const host = await serve(DIST, { headersFor: () => (trouble === "refused" ? FORBIDDING : {}) });
    t.after(() => host.close());
    const visitor = await newVisitor(t);
    if (trouble === "absent") await visitor.addInitScript(removeAll);
    const range = await open(visitor, `${host.address}#m9&hip&off=spread`);
    const { keyboard, mouse } = range.page;

    await t.test("the clipboard: a link is called copied only if it is, and else stays on screen", async () => {
      await range.page.evaluate(refuseCopyCommand);
      await range.click("Share");
      await range.click("Copy");
      await range.find("The browser will not let the page copy the link.");
      assert.deepEqual(textsLike(await range.read(), /is copied/), []);

      await range.page.evaluate(() => delete document.execCommand);
      await range.click("Copy");
      await range.find("The link is copied.");
    });

    await t.test("full screen: it says so, and does not freeze", async () => {
      await keyboard.press("l");
      await range.find("This browser will not let the page fill the screen.");
    });

    await t.test("the pointer lock: a drag aims, and a button fires", async () => {
      await mouse.move(600, 400);
      await mouse.down();
      await range.find(/drag to aim/i);
      await mouse.move(672, 400);
      await mouse.up();
      // That is a tenth of the view's height, and so a tenth of its 60°.
      await range.wait("a turn of 6°", (screen) => Math.abs(screen.hand_deg[0] - 6) < 0.01);
      await range.click("FIRE");
      const { holes } = await range.wait("a hole", (screen) => screen.holes.length > 0);
      assert.equal(holes.length, 1);
      assert.ok(Math.abs(holes[0][0] - 25 * Math.tan((6 * Math.PI) / 180)) < 0.01, `${holes}`);
    });
  });
}

test("full screen can be entered again after the browser has left it", async (t) => {
  const range = await openAsNewVisitor(t);
  const isFull = () => range.page.evaluate(() => document.fullscreenElement !== null);
  for (const time of ["first", "second"]) {
    await range.page.keyboard.press("l");
    await range.wait(`full screen for the ${time} time`, isFull);
    // This is what Esc does, which never reaches the page.
    await range.page.evaluate(() => document.exitFullscreen());
  }
});
