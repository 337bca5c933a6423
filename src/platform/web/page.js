// The page's address, and the range's word to the page. `web/loader.js` listens for the two events.

// Safari lets a page change its address 100 times in 30 seconds, and a slider would do so in each frame.
const ADDRESS_REST_MS = 350;

// The fragment that the range knows to be in the address, and the one that it wants there. Either may be empty.
let shown = "";
let wanted = "";
let rest;

export function linkBase() {
  return location.protocol.startsWith("http") ? location.href.split("#")[0] : undefined;
}

export function watchFragment(onFragment) {
  const report = () => {
    shown = wanted = location.hash;
    onFragment(shown);
  };
  addEventListener("hashchange", report);
  if (location.hash) report();
}

export function showAddress(fragment = "") {
  wanted = fragment;
  if (rest === undefined) catchUp();
}

function catchUp() {
  rest = show() ? setTimeout(catchUp, ADDRESS_REST_MS) : undefined;
}

// Tells whether it has changed the address.
function show() {
  // If the address is not the one that is known, the user has just gone elsewhere and the range has yet to hear of it.
  if (wanted === shown || location.hash !== shown) return false;
  try {
    history[shown ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + wanted);
  } catch {
    // Some frames may not change their address.
    return false;
  }
  shown = wanted = location.hash;
  return true;
}

export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

export function announceReady() {
  dispatchEvent(new Event("recoil-range-ready"));
}

export function announceStop(reason) {
  console.error(reason);
  dispatchEvent(new Event("recoil-range-stop"));
}

export function isInspected() {
  return window.recoilRangeInspect === true;
}

export function publish(screen) {
  window.recoilRangeScreen = JSON.parse(screen);
}
