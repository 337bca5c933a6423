// The range in a page, driven by real input and read through what it says it has painted.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "../../web/server.js";
import { DIST, launch } from "./browser.js";
import { Screen, textsLike } from "./screen.js";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = {
  viewport: { width: 844, height: 390 },
  hasTouch: true,
  isMobile: true,
  userAgent: "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
};

let browser;
export let site;

before(async () => {
  [browser, site] = await Promise.all([launch(), serve(DIST)]);
});

after(async () => {
  site?.close();
  await browser?.close();
});

export const casePath = (name) => fileURLToPath(new URL(`../cases/${name}`, import.meta.url));

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "recoil-range-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

// Runs the desktop program, and gives the rows of its CSV.
export function desktopRows(test, ...words) {
  const env = { ...process.env, RECOIL_RANGE_HOME: temporaryFolder(test) };
  const csv = execFileSync(process.env.RECOIL_RANGE, [...words, "--format", "csv"], { env, encoding: "utf8" });
  const [columns, ...rows] = csv.trim().split("\n").map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

// A browser profile with nothing stored. The test fails if one of its pages throws, logs an error or breaks its own policy.
export async function newVisitor(test, device = DESKTOP) {
  const context = await browser.newContext(device);
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error())));
  context.on("console", (message) => /Content Security Policy|\bERROR\b/.test(message.text()) && errors.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context;
}

// Opens a tab, and waits until the range is ready. A link may be a whole address or a fragment.
export async function open(visitor, link = "") {
  const range = new Range(await visitor.newPage());
  await range.visit(new URL(link, site.address).href);
  return range;
}

export async function openAsNewVisitor(test, link = "", device = DESKTOP) {
  return open(await newVisitor(test, device), link);
}

class Range extends Screen {
  async stored(name) {
    return this.page.evaluate((key) => localStorage.getItem(key), `recoil-range/${name}`);
  }

  async waitUntilStored(name, pattern) {
    await this.wait(`${pattern} in ${name}`, async () => pattern.test((await this.stored(name)) ?? ""));
  }

  async waitForLoadout(loadout) {
    return this.wait(`the loadout ${loadout}`, (screen) => screen.setup.loadout === loadout);
  }

  // Holds Space until the magazine is empty, and gives its holes.
  async fireMagazine() {
    const { ammo } = await this.read();
    await this.page.keyboard.down("Space");
    const { holes } = await this.wait("a whole magazine", (screen) => screen.holes.length === ammo);
    await this.page.keyboard.up("Space");
    return holes;
  }

  // Opens the range's drawer for it, and leaves that open.
  async clickInDrawer(label) {
    if (textsLike(await this.read(), label).length === 0) await this.click("More");
    await this.click(label);
  }

  // Searches the weapon picker, and takes the first weapon that it finds.
  async pickWeapon({ inHand, search }) {
    await this.click(inHand);
    await this.find(/^Search by name/);
    await this.page.keyboard.type(search);
    await this.find("YOUR WEAPONS");
    await this.page.keyboard.press("Enter");
  }

  async pickFiles(...paths) {
    await this.clickInDrawer("Open…");
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Choose files…")]);
    await dialog.setFiles(paths);
  }

  async dropFiles(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 640, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  // Clicks a label, and gives the download that follows.
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(label)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
