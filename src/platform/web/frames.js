// The engine's frames, which it asks for with requestAnimationFrame.
//
// WebKit grants the pointer lock, the clipboard and the file dialog only within the handler of the user's own click or
// key. The range acts on input in its next frames, so those are run at once, from that handler.

// A panel sees a click in one frame, and its request is carried out in the next.
const FRAMES_TO_ACT_ON_A_CLICK = 2;
// Every browser with WebKit gives this, whoever made it.
const WEBKIT_VENDOR = "Apple Computer, Inc.";

// At rest the range draws a frame in each second.
const LONGER_THAN_A_REST_MS = 2_500;

const request = requestAnimationFrame.bind(window);
const cancel = cancelAnimationFrame.bind(window);
// The callbacks that wait for a frame, by their handles.
const waiting = new Map();
let framesEnded = 0;

export function runFramesWithinGestures() {
  window.requestAnimationFrame = (callback) => {
    const handle = request((time) => {
      waiting.delete(handle);
      callback(time);
      framesEnded++;
    });
    waiting.set(handle, callback);
    return handle;
  };
  window.cancelAnimationFrame = (handle) => {
    waiting.delete(handle);
    cancel(handle);
  };
  // Other browsers honour a gesture for some seconds, and are spared the extra frames.
  if (navigator.vendor !== WEBKIT_VENDOR) return;
  // These come after the engine's own listeners, which are on the canvas.
  addEventListener("pointerdown", ({ pointerType }) => pointerType === "mouse" && runFrames(1));
  addEventListener("pointerup", () => runFrames(FRAMES_TO_ACT_ON_A_CLICK));
  addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && runFrames(FRAMES_TO_ACT_ON_A_CLICK));
}

function runFrames(count) {
  // While the user aims, a click only fires.
  for (let frame = 0; frame < count && !document.pointerLockElement; frame++) {
    for (const [handle, callback] of [...waiting]) {
      cancelAnimationFrame(handle);
      callback(performance.now());
    }
  }
}

// After an exception has passed through the engine, it asks for no more.
export async function framesHaveStopped() {
  await new Promise(request);
  const before = framesEnded;
  await new Promise((resolve) => setTimeout(resolve, LONGER_THAN_A_REST_MS));
  await new Promise(request);
  return framesEnded === before && waiting.size === 0;
}
