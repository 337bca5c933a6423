// The service worker. The page comes from the host whenever that answers, so a new release is taken at once, and
// otherwise from what `kept.js` has kept.

import { keptPage } from "./kept.js";

// A school's network may be there and not answer.
const PATIENCE_MS = 4_000;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  const name = new URL(url).pathname.slice(new URL(self.registration.scope).pathname.length);
  if (mode === "navigate" && ["", "index.html"].includes(name)) event.respondWith(newestPage(event.request));
});

async function newestPage(request) {
  const fromHost = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fromHost.catch(() => {}), late]);
  return answer && answer.status < 500 ? answer : ((await keptPage(request.url)) ?? fromHost);
}
