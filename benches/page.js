// Measures the built page against its limits: `./dev web bench`. Times mean nothing while other programs are busy.

import { loadavg } from "node:os";
import { DIST, launch } from "../tests/web/browser.js";
import { Screen, middleOf, textsLike } from "../tests/web/screen.js";
import { serve } from "../web/server.js";

const VIEWPORT = { width: 1280, height: 720 };
const STARTS = 5;
// A browser that has just been launched is still busy with its own start.
const SETTLE_MS = 2_000;
const IDLE_MS = 3_000;
const SIMULATING_MS = 15_000;
const LOADOUTS = 6;

const LIMITS = { megabytes: 9, readyMs: 4_000, extraFrameMs: 250, tracingMs: 3_000 };

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

// Each start has a new browser, so nothing is cached or compiled yet.
async function inNewBrowser(measure) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.waitForTimeout(SETTLE_MS);
    return await measure(page);
  } finally {
    await browser.close();
  }
}

async function measureStart(page, address) {
  await page.addInitScript(() => {
    window.readyMs = new Promise((resolve) => {
      // The second callback comes after the first frame without the curtain.
      const afterNextFrame = () => requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now())));
      addEventListener("recoil-range-ready", afterNextFrame);
    });
  });
  let bytes = 0;
  page.on("response", (response) => {
    if (response.url().startsWith(address)) bytes += Number(response.headers()["content-length"]);
  });
  await page.goto(address);
  const readyMs = await page.evaluate(() => window.readyMs);
  return { readyMs, bytes };
}

// The length of each frame from now on, for this long.
function frameTimes(page, durationMs) {
  return page.evaluate(async (durationMs) => {
    const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    const times = [await nextFrame()];
    while (times.at(-1) - times[0] < durationMs) times.push(await nextFrame());
    return times.slice(1).map((time, index) => time - times[index]);
  }, durationMs);
}

async function measureFrames(page, address) {
  const screen = new Screen(page);
  await screen.visit(address);
  const rangeMs = median(await frameTimes(page, IDLE_MS));
  await screen.click("Compare");
  for (let count = 1; count < LOADOUTS; count++) await screen.click("Add a copy");
  const usualMs = median(await frameTimes(page, IDLE_MS));
  const [simulating] = await Promise.all([frameTimes(page, SIMULATING_MS), screen.click("Simulation")]);
  const { text: runs } = await screen.find(/runs/);
  return { rangeMs, usualMs, longestMs: Math.max(...simulating), runs };
}

async function measureGunsmith(page, address) {
  const screen = new Screen(page);
  await screen.visit(`${address}#akm&distance=50`);
  const button = middleOf(await screen.find("Gunsmith"));
  const startMs = performance.now();
  await screen.clickAt(button);
  await screen.wait("the ranking", (frame) => textsLike(frame, /^[\d.]+ s /).length > 0);
  return performance.now() - startMs;
}

// A 3840×2160 JPEG: from its paste until it shows, and from the click until it has its holes.
async function measureTracing(page, address) {
  const screen = new Screen(page);
  await screen.visit(address);
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(3840, 2160);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "tan";
    pen.fillRect(0, 0, 3840, 2160);
    pen.fillStyle = "black";
    for (let hole = 0; hole < 30; hole++) pen.fill(new Path2D(`M1920 ${1075 - 32 * hole}a5 5 0 1 0 .1 0`));
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg" })], "wall.jpg"));
    window.pasteWall = () => document.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  const timed = async (act, label) => {
    const startMs = performance.now();
    await act();
    await screen.wait(label, (frame) => textsLike(frame, label).length > 0);
    return performance.now() - startMs;
  };
  const openMs = await timed(() => page.evaluate(() => window.pasteWall()), "Click the first hole");
  await page.mouse.move(484, 360);
  await screen.waitFrames(3);
  return { openMs, findMs: await timed(() => page.mouse.click(484, 360), "30 HOLES") };
}

function report(name, value, limit, unit, detail) {
  const verdict = value <= limit ? "within" : "OVER";
  console.log(`${name}: ${value} ${unit}, ${verdict} the limit of ${limit} ${unit} (${detail})`);
  if (value > limit) process.exitCode = 1;
}

console.log(`load average before: ${loadavg()[0].toFixed(2)}`);
const site = await serve(DIST);
const starts = [];
for (let run = 0; run < STARTS; run++) starts.push(await inNewBrowser((page) => measureStart(page, site.address)));
const readyMs = starts.map((start) => Math.round(start.readyMs));
report("transferred", Number((starts[0].bytes / 1e6).toFixed(2)), LIMITS.megabytes, "MB", "the page and the module");
report("ready to fire", median(readyMs), LIMITS.readyMs, "ms", `the median of ${readyMs.join(", ")}`);

const { rangeMs, usualMs, longestMs, runs } = await inNewBrowser((page) => measureFrames(page, site.address));
const detail = `${Math.round(longestMs)} ms against ${Math.round(usualMs)} ms; ${runs} after ${SIMULATING_MS / 1000} s`;
report("longest frame while simulating, over the usual", Math.round(longestMs - usualMs), LIMITS.extraFrameMs, "ms", detail);
console.log(`a frame on the range: ${Math.round(rangeMs)} ms`);
const gunsmithMs = await inNewBrowser((page) => measureGunsmith(page, site.address));
console.log(`the Gunsmith's first answer: ${Math.round(gunsmithMs)} ms`);
const { openMs, findMs } = await inNewBrowser((page) => measureTracing(page, site.address));
report("finding a screenshot's holes", Math.round(findMs), LIMITS.tracingMs, "ms", `it opened in ${Math.round(openMs)} ms`);
site.close();
