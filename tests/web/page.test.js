// The page around the range: where it can be hosted, and what it says when the range cannot run.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../web/server.js";
import { DIST, launch } from "./browser.js";
import { PHONE, newVisitor, open, openAsNewVisitor, site } from "./range.js";

async function failureOf(page) {
  await page.waitForSelector('[data-state="failed"]');
  return page.getByRole("status").innerText();
}

function requestsOf(visitor) {
  const addresses = [];
  visitor.on("request", (request) => request.url().startsWith("blob:") || addresses.push(request.url()));
  return addresses;
}

test("the site works under a sub-path, and asks nobody else", async (t) => {
  const host = await serve(DIST, { path: "/school/physics/" });
  t.after(() => host.close());
  const visitor = await newVisitor(t);
  const requests = requestsOf(visitor);
  const range = await open(visitor, `${host.address}#m9`);
  await range.waitForLoadout("m9");
  assert.ok(requests.length >= 2);
  assert.ok(requests.every((address) => address.startsWith(host.address)));
});

test("the single file opens from a disk with no network, and fires", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.setOffline(true);
  const requests = requestsOf(visitor);
  const file = pathToFileURL(join(DIST, "recoil-range.html")).href;
  const range = await open(visitor, file);
  assert.equal((await range.fireMagazine()).length, 30);
  assert.deepEqual(requests, [file]);
});

test("without WebGL 2 there is one sentence", async (t) => {
  const browser = await launch(["--disable-webgl2"]);
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.address);
  assert.equal(await failureOf(page), "The range needs WebGL 2, which this browser lacks or has switched off.");
});

test("without WebAssembly there is one sentence", async (t) => {
  const page = await (await newVisitor(t)).newPage();
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site.address);
  assert.match(await failureOf(page), /^The range needs WebAssembly/);
});

test("a download that is cut short says so, and offers to reload", async (t) => {
  const page = await (await newVisitor(t)).newPage();
  await page.route("**/*.bin", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, 100_000) });
  });
  await page.goto(site.address);
  assert.equal(await failureOf(page), "The range could not be loaded.");
  assert.ok(await page.getByRole("button", { name: "Reload" }).isVisible());
});

test("an exception that stops the frames is told, and another script's error is not", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const range = await open(browser);
  await range.page.evaluate(() => reportError(new Error("an extension's")));
  await range.waitFrames(5);

  await range.page.evaluate(() => {
    WebGL2RenderingContext.prototype.viewport = () => {
      throw new TypeError("the browser's");
    };
  });
  assert.equal(await failureOf(range.page), "The range has stopped because of an error.");
});

test("a phone that is held upright is asked to turn", async (t) => {
  const page = await (await newVisitor(t, { ...PHONE, viewport: { width: 390, height: 844 } })).newPage();
  await page.route("**/*.bin", () => {});
  await page.goto(site.address);
  const hint = page.getByText("Turn your phone sideways");
  assert.ok(await hint.isVisible());
  await page.setViewportSize(PHONE.viewport);
  assert.ok(await hint.isHidden());
});

test("the range follows the window's size, and says so when its graphics are taken away", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.page.setViewportSize({ width: 1100, height: 640 });
  await range.waitFrames(3);
  const size = await range.page.locator("canvas").evaluate(({ width, height }) => [width, height]);
  assert.deepEqual(size, [1100, 640]);

  await range.page.locator("canvas").evaluate((canvas) => {
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  assert.equal(await failureOf(range.page), "The range has stopped because the browser took its graphics away.");
});
