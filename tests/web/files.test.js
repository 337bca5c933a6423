// Files in, by picking or dropping, and out, as downloads.

import assert from "node:assert/strict";
import { cpSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import { casePath, openAsNewVisitor, temporaryFolder } from "./range.js";

test("a picked table is imported, a dropped weapon is taken in hand, and both are stored", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.pickFiles(casePath("untidy/spreadsheet.csv"));
  await range.click("Import 4 shots");
  assert.equal((await range.waitForLoadout("spreadsheet")).ammo, 4);
  assert.match(await range.stored("weapons/spreadsheet.ron"), /Keyframes/);

  await range.dropFiles(casePath("untidy/utf16.ron"));
  await range.waitForLoadout("utf16");
  await range.waitUntilStored("weapons/utf16.ron", /name: "Buildup"/);
});

test("a dropped folder's weapons can be chosen", async (t) => {
  const folder = join(temporaryFolder(t), "armoury");
  cpSync(casePath("buckshot.ron"), join(folder, "aa-own.ron"));
  const range = await openAsNewVisitor(t);
  await range.dropFiles(folder);
  await range.pickWeapon({ inHand: "Heron 5", search: "aa-own" });
  assert.equal((await range.waitForLoadout("aa-own")).setup.distance_m, 10);
});

test("a broken file and one that is too large are each named, and change nothing", async (t) => {
  const huge = join(temporaryFolder(t), "huge.csv");
  writeFileSync(huge, "");
  truncateSync(huge, 3_000_000_000);
  const range = await openAsNewVisitor(t);
  await range.dropFiles(huge);
  await range.find(/huge\.csv.*too large: the limit is 50 MB/);
  await range.dropFiles(casePath("bad/zero-rpm.ron"));
  await range.find(/zero-rpm\.ron.*rpm/s);
  assert.equal((await range.read()).setup.loadout, "heron-5");
});

test("a Japanese name is drawn in the browser's own font", async (t) => {
  const range = await openAsNewVisitor(t);
  const pictures = [];
  // As question marks or boxes, the two would look the same.
  for (const name of ["小銃", "拳銃"]) {
    const path = join(temporaryFolder(t), `gun-${pictures.length}.ron`);
    writeFileSync(path, `(name: "${name}", class: Rifle, rpm: 600, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))`);
    await range.dropFiles(path);
    await range.find(name);
    await range.waitFrames(2);
    pictures.push(await range.page.screenshot({ clip: await range.find(name) }));
  }
  assert.notDeepEqual(pictures[0], pictures[1]);
});

test("the poster downloads as a PNG, and the demo as a video with sound", async (t) => {
  const range = await openAsNewVisitor(t, "#m9&demo=stances");
  await range.click("Poster");
  const png = await range.download("Save PNG");
  assert.deepEqual([png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)], [2400, 1350]);

  await range.click("Save clip");
  await range.click("upright");
  const clip = await range.download("Save video, with sound");
  assert.match(clip.name, /^m9-stances\.(mp4|webm)$/);
  const input = new Input({ source: new BufferSource(clip.bytes), formats: ALL_FORMATS });
  const [pictures, sound] = [await input.getPrimaryVideoTrack(), await input.getPrimaryAudioTrack()];
  assert.deepEqual([pictures.displayWidth, pictures.displayHeight, sound.numberOfChannels], [450, 800, 2]);
  // Half a second, 15 intervals of 0.15 s, and a rest of 1.3 s.
  const { packetCount, averagePacketRate } = await pictures.computePacketStats();
  assert.ok(Math.abs(packetCount - 4.05 * 25) < 2 && Math.abs(averagePacketRate - 25) < 0.5, `${packetCount} frames`);
  assert.ok(Math.abs((await sound.computeDuration()) - 4.05) < 0.2);
});

test("a chart downloads as CSV, as SVG, and as a PNG of twice that size", async (t) => {
  const range = await openAsNewVisitor(t);
  await range.click("↗");
  const files = {};
  for (const [kind, label] of Object.entries({ csv: "Figures as CSV", svg: "Picture as SVG", png: "Picture as PNG" })) {
    await range.click("Export");
    const { name, bytes } = await range.download(label);
    assert.ok(name.endsWith(`.${kind}`), name);
    files[kind] = bytes;
  }
  assert.ok(files.csv.toString().split("\n").length > 30);
  const [, height, width] = files.svg.toString().match(/<svg[^>]* height="(\d+)"[^>]* width="(\d+)"/);
  assert.equal(files.png.toString("latin1", 1, 4), "PNG");
  assert.deepEqual([files.png.readUInt32BE(16), files.png.readUInt32BE(20)], [2 * width, 2 * height]);
});
