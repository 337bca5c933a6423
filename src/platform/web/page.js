// The page's address, and the range's word to the page. `web/loader.js` listens for the two events.

export function linkBase() {
  return location.protocol.startsWith("http") ? location.href.split("#")[0] : undefined;
}

export function watchFragment(onLink) {
  const report = () => {
    if (location.hash) onLink(location.hash);
  };
  addEventListener("hashchange", report);
  report();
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
