// Shares the keyboard and the screen between the canvas and the browser.

import { canvas } from "./canvas.js";
import { runFramesWithinGestures } from "./frames.js";

const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
const MODIFIERS = ["Control", "Meta", "Alt", "Shift"];
// With Ctrl or ⌘: select all, undo, redo, and moving or deleting by words.
const EDITING_KEYS = ["a", "y", "z", "arrowleft", "arrowright", "home", "end", "backspace", "delete"];

// The hidden field that bevy_egui focuses when a text field is touched, to raise the on-screen keyboard.
const TEXT_AGENT = "egui_text_agent";
// It reads that field only on these devices. An iPad calls itself a Mac.
const AGENT_IS_READ = /Android|iPhone|iPad|iPod|webOS|BlackBerry/.test(navigator.userAgent);

// These can reach the range without passing through winit, which would wake it.
const INPUT_EVENTS = ["keydown", "click", "input", "paste", "copy", "cut"];

export function prepareCanvas(onInput) {
  for (const type of INPUT_EVENTS) addEventListener(type, () => onInput(), { capture: true });
  leaveBrowserKeysAlone();
  guardAgainstClosing();
  passOnAgentKeys();
  runFramesWithinGestures();
}

// The browser keeps the state, since the user can leave full screen without the page having a say.
export async function toggleFullScreen() {
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

function isBrowserKey(event) {
  if (BROWSER_KEYS.includes(event.key)) return true;
  // A player may crouch on Ctrl. Windows reports AltGr, which types characters, as Ctrl with Alt.
  if (document.pointerLockElement || MODIFIERS.includes(event.key) || event.getModifierState("AltGraph")) return false;
  return (event.ctrlKey || event.metaKey) && !EDITING_KEYS.includes(event.key.toLowerCase());
}

// winit cancels every key that reaches the canvas. Copy, cut and paste come back to egui as clipboard events.
function leaveBrowserKeysAlone() {
  const hideFromCanvas = (event) => {
    if (isBrowserKey(event)) event.stopPropagation();
  };
  addEventListener("keydown", hideFromCanvas, { capture: true });
}

// No page can cancel Ctrl+W, which is crouching and walking to some players. It can have the browser ask first.
function guardAgainstClosing() {
  let aimsWithCtrlDown = false;
  for (const type of ["keydown", "keyup", "pointerdown"]) {
    addEventListener(type, (event) => (aimsWithCtrlDown = event.ctrlKey && Boolean(document.pointerLockElement)));
  }
  addEventListener("beforeunload", (event) => {
    if (aimsWithCtrlDown) event.preventDefault();
  });
}

// While the agent has the focus the canvas hears no keys, so it is given those that the agent would lose.
function passOnAgentKeys() {
  const passOn = (event) => {
    if (event.target.id !== TEXT_AGENT || (AGENT_IS_READ && event.key !== "Enter")) return;
    event.preventDefault();
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  };
  document.addEventListener("keydown", passOn);
  document.addEventListener("keyup", passOn);
  document.addEventListener("focusout", () => {
    setTimeout(() => {
      if (document.activeElement === document.body) canvas.focus();
    });
  });
}
