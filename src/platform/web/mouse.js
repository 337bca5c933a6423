// Pointer lock.

import { canvas } from "./canvas.js";

// For 1.25 s after the user has left a lock with Esc, Chromium refuses another. A click counts as the user's
// consent for 5 s, so a request from within that time is made again when it is over.
const COOL_DOWN_MS = 1400;

let tell;
let isPen = false;
let isWanted = false;
let isRequesting = false;
let isRaw = false;
let rawIsRefused = false;
let escapedAt = -Infinity;

export function watchMouse(held, freed, refused) {
  tell = { freed, refused };
  addEventListener("pointerdown", ({ pointerType }) => (isPen = pointerType === "pen"), { capture: true });
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement === canvas) {
      // The range may have changed its mind while the browser was making up its own.
      if (isWanted) held();
      else document.exitPointerLock();
    } else if (isWanted && !isRequesting) {
      // Esc ends a lock without a key event.
      escapedAt = performance.now();
      isWanted = false;
      tell.freed();
    }
  });
}

export function holdMouse(held) {
  isWanted = held;
  if (held) {
    take();
  } else if (document.pointerLockElement) {
    document.exitPointerLock();
  }
}

export function motionIsRaw() {
  // Outside Chromium, winit multiplies motion by the screen's pixel ratio.
  return isRaw && (devicePixelRatio === 1 || navigator.userAgent.includes("Chrome/"));
}

async function take() {
  if (isRequesting) return;
  isRequesting = true;
  const coolDownLeft = escapedAt + COOL_DOWN_MS - performance.now();
  let isHeld = await tryToLock();
  if (!isHeld && coolDownLeft > 0) {
    await new Promise((resolve) => setTimeout(resolve, coolDownLeft));
    isHeld = isWanted && (await tryToLock());
  }
  isRequesting = false;
  if (isWanted && !isHeld) {
    isWanted = false;
    tell.refused();
  }
}

// Asks for raw motion first. Some systems, Linux among them, have none to give.
async function tryToLock() {
  // A pen has a place, and no motion to go on with past the edge of the screen.
  if (isPen || !canvas.requestPointerLock) return false;
  if (!rawIsRefused) {
    let isUnderstood = false;
    try {
      await lock({
        // A browser that does not know the option never reads it, and locks all the same.
        get unadjustedMovement() {
          isUnderstood = true;
          return true;
        },
      });
      isRaw = isUnderstood;
      return true;
    } catch (error) {
      if (error.name !== "NotSupportedError") return false;
      rawIsRefused = true;
    }
  }
  return lock().then(
    () => true,
    () => false,
  );
}

async function lock(options) {
  const promise = canvas.requestPointerLock(options);
  if (promise) return promise;
  // Older browsers answer with events alone.
  return new Promise((resolve, reject) => {
    document.onpointerlockchange = resolve;
    document.onpointerlockerror = reject;
  });
}
