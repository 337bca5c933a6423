// A second visit, and installing.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../../web/server.js";
import { DIST } from "./browser.js";
import { newVisitor, open, site, temporaryFolder } from "./range.js";

const keptFiles = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0] ?? "none");
    await navigator.serviceWorker.ready;
    return (await cache.keys()).map(({ url }) => new URL(url).pathname).sort();
  });

test("a second visit takes a new release if there is one, and works with no host", async (t) => {
  const folder = temporaryFolder(t);
  cpSync(DIST, folder, { recursive: true });
  const host = await serve(folder, { path: "/physics/" });
  t.after(() => host.close());
  const range = await open(await newVisitor(t), host.address);
  const waitUntilKept = (module) =>
    range.wait(`${module} in the cache`, async () => `${await keptFiles(range.page)}` === `/physics/,/physics/${module}`);
  const [oldModule, newModule] = [readdirSync(folder).find((name) => name.endsWith(".bin")), "recoil-range-new.bin"];
  await waitUntilKept(oldModule);

  renameSync(join(folder, oldModule), join(folder, newModule));
  const page = readFileSync(join(folder, "index.html"), "utf8");
  writeFileSync(join(folder, "index.html"), page.replace(oldModule, newModule).replace("<title>", "<title>new "));
  await range.reload();
  assert.equal(await range.page.title(), "new recoil-range");
  await waitUntilKept(newModule);

  host.close();
  await range.page.goto("about:blank");
  await range.visit(`${host.address}#m9`);
  assert.equal(await range.page.title(), "new recoil-range");
  await range.waitForLoadout("m9");
  await range.page.keyboard.press("Space");
  await range.wait("a hole", (screen) => screen.holes.length === 1);
});

test("the browser finds nothing against installing the page", async (t) => {
  // It installs nothing from a private window, which every other test has.
  const profile = await chromium.launchPersistentContext("", { executablePath: process.env.CHROMIUM });
  t.after(() => profile.close());
  const page = await profile.newPage();
  await page.route("**/*.bin", () => {});
  await page.goto(site.address);
  const session = await profile.newCDPSession(page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
});
