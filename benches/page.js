// Measures the built page against its limits: `./dev web bench [OTHER_DIST]`. With another build's folder, it measures
// that too, turn and turn about. Times mean nothing while other programs are busy.

import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DIST, launch } from "../tests/web/browser.js";
import { Screen, middleOf, textsLike } from "../tests/web/screen.js";
import { serve } from "../web/server.js";

const VIEWPORT = { width: 1280, height: 720 };
const RUNS = 3;
const LINE_BYTES_PER_MS = 20e6 / 8 / 1000;
const PACKET_BYTES = 32_000;
const FIRING_MS = 2_400;
const RESTING_MS = 5_000;
const LONGEST_ANSWER_MS = 180_000;
// A browser that has just been launched is still busy with its own start.
const SETTLE_MS = 2_000;
const IDLE_MS = 3_000;
const SIMULATING_MS = 15_000;
const LOADOUTS = 6;

const LIMITS = { megabytes: 5.8, firstShotMs: 5_000, restingFrames: 10, extraFrameMs: 250, tracingMs: 3_000 };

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

// A host behind a line of 20 Mbit/s, which counts what it sends.
async function slowHost(folder) {
  let [bytes, freeAtMs] = [0, 0];
  const send = async (response, contents) => {
    freeAtMs = Math.max(freeAtMs, performance.now());
    for (let at = 0; at < contents.length; at += PACKET_BYTES) {
      const packet = contents.subarray(at, at + PACKET_BYTES);
      bytes += packet.length;
      freeAtMs += packet.length / LINE_BYTES_PER_MS;
      await sleep(Math.max(0, freeAtMs - performance.now()));
      response.write(packet);
    }
    response.end();
  };
  return { ...(await serve(folder, { send })), sent: () => bytes };
}

// From the request to the first hole, with the trigger pulled as soon as the curtain has gone.
async function firstShotMs(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector('[data-state="ready"]');
  await page.keyboard.press("Space");
  return (await page.waitForFunction(() => window.recoilRangeScreen.holes.length > 0 && performance.now())).jsonValue();
}

async function measureVisits(page, folder) {
  const host = await slowHost(folder);
  await page.addInitScript(() => (window.recoilRangeInspect = true));
  const firstMs = await firstShotMs(page, host.address);
  await page.waitForTimeout(SETTLE_MS);
  const megabytes = host.sent() / 1e6;
  const secondMs = await firstShotMs(page, host.address);
  host.close();
  return { megabytes, firstMs, secondMs };
}

// The time that the page's own thread runs in a frame, by its own clock, so without the wait for a software renderer.
async function measureMainThread(page, folder) {
  const host = await serve(folder);
  await page.goto(`${host.address}#akm`);
  await page.waitForSelector('[data-state="ready"]');
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyS = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const perFrameMs = async (durationMs) => {
    const [beforeS, frames] = [await busyS(), await frameTimes(page, durationMs)];
    return (1000 * ((await busyS()) - beforeS)) / (frames.length + 1);
  };
  const magazineMs = async () => {
    await page.keyboard.press("x");
    await page.keyboard.down("Space");
    return perFrameMs(FIRING_MS).finally(() => page.keyboard.up("Space"));
  };
  // The browser compiles what runs often a second time, and better.
  for (let magazine = 0; magazine < 4; magazine++) await magazineMs();
  const fireMs = await magazineMs();
  await page.waitForTimeout(SETTLE_MS);
  const restMs = await perFrameMs(IDLE_MS);
  host.close();
  return { restMs, fireMs };
}

async function measureRests(page, address) {
  const [screen, counts] = [new Screen(page), {}];
  await screen.visit(address);
  for (const name of ["Learn", "Compare", "Gunsmith"]) {
    await screen.click(name);
    // Frames go on until its answer has been worked out.
    const deadline = Date.now() + LONGEST_ANSWER_MS;
    do {
      const { frame } = await screen.read();
      await page.waitForTimeout(RESTING_MS);
      counts[name] = (await screen.read()).frame - frame;
    } while (counts[name] > LIMITS.restingFrames && Date.now() < deadline);
  }
  return counts;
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
  console.log(`${name}: ${value} ${unit}${limit < Infinity ? `, ${verdict} the limit of ${limit} ${unit}` : ""} (${detail})`);
  if (value > limit) process.exitCode = 1;
}

console.log(`load average before: ${loadavg()[0].toFixed(2)}`);
const builds = [DIST, ...process.argv.slice(2)].map((folder) => ({ folder, runs: [] }));
for (let run = 0; run < RUNS; run++) {
  for (const { folder, runs } of builds) {
    const visits = await inNewBrowser((page) => measureVisits(page, folder));
    runs.push({ ...visits, ...(await inNewBrowser((page) => measureMainThread(page, folder))) });
  }
}
for (const [name, key, digits, unit, limit = Infinity] of [
  ["transferred", "megabytes", 2, "MB", LIMITS.megabytes],
  ["load to first shot at 20 Mbit/s", "firstMs", 0, "ms", LIMITS.firstShotMs],
  ["the same on a second visit", "secondMs", 0, "ms"],
  ["the main thread in a frame at rest", "restMs", 2, "ms"],
  ["the main thread in a frame in fire", "fireMs", 2, "ms"],
]) {
  const [own, ...others] = builds.map(({ runs }) => runs.map((run) => Number(run[key].toFixed(digits))));
  const beside = others.map((other) => `; ${(median(own) / median(other)).toFixed(2)} of the other's ${other.join(", ")}`);
  report(name, median(own), limit, unit, `the median of ${own.join(", ")}${beside.join("")}`);
}

const site = await serve(DIST);
const rests = await inNewBrowser((page) => measureRests(page, site.address));
const restingFrames = Math.max(...Object.values(rests));
report(`frames in ${RESTING_MS / 1000} s while nothing moves`, restingFrames, LIMITS.restingFrames, "frames", JSON.stringify(rests));

const { rangeMs, usualMs, longestMs, runs } = await inNewBrowser((page) => measureFrames(page, site.address));
const detail = `${Math.round(longestMs)} ms against ${Math.round(usualMs)} ms; ${runs} after ${SIMULATING_MS / 1000} s`;
report("longest frame while simulating, over the usual", Math.round(longestMs - usualMs), LIMITS.extraFrameMs, "ms", detail);
console.log(`a frame on the range: ${Math.round(rangeMs)} ms`);
const gunsmithMs = await inNewBrowser((page) => measureGunsmith(page, site.address));
console.log(`the Gunsmith's first answer: ${Math.round(gunsmithMs)} ms`);
const { openMs, findMs } = await inNewBrowser((page) => measureTracing(page, site.address));
report("finding a screenshot's holes", Math.round(findMs), LIMITS.tracingMs, "ms", `it opened in ${Math.round(openMs)} ms`);
site.close();
