// The engine's frames, which it asks for with requestAnimationFrame.
//
// WebKit grants the pointer lock, the clipboard and the file dialog only within the handler of the user's own click or
// key. The range acts on input in its next frames, so those are run at once, from that handler.

// A panel sees a click in one frame, and its request is carried out in the next.
const FRAMES_TO_ACT_ON_A_CLICK = 2;
// Every browser with WebKit gives this, whoever made it.
const WEBKIT_VENDOR = "Apple Computer, Inc.";

const request = requestAnimationFrame.bind(window);
const cancel = cancelAnimationFrame.bind(window);
// The callbacks that wait for a frame, by their handles.
const waiting = new Map();

export function runFramesWithinGestures() {
  window.requestAnimationFrame = (callback) => {
    const handle = request((time) => {
      waiting.delete(handle);
      callback(time);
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

// Each frame asks for the next. After an exception has passed through the engine, none does.
export async function framesHaveStopped() {
  await new Promise(request);
  await new Promise(request);
  return waiting.size === 0;
}
