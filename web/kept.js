// Keeps the page and its module in the browser, so that a second visit is quick and needs no network.
//
// A browser may have no cache, refuse it or find it full. The range then loads from the network each time.

// The page is kept under its folder's address. Each folder of a host has a cache of its own.
const folderOf = (address) => new URL(".", address).href;
const cacheFor = async (address) => caches.open(`recoil-range ${folderOf(address)}`);
const ignore = () => {};

export const keptPage = (address) => cacheFor(address).then((cache) => cache.match(folderOf(address)), ignore);

// A module's name has its hash in it, so a kept one is never out of date.
export async function fetchOrKept(address) {
  const kept = await cacheFor(address).then((cache) => cache.match(address), ignore);
  const response = kept ?? (await fetch(address));
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  const copy = kept ? undefined : response.clone();
  return { body: response.body, keep: () => copy && cacheFor(address).then((cache) => cache.put(address, copy)).catch(ignore) };
}

// For a page whose module has been kept. The last release stays until then, so there is always a whole one.
export async function keepPage(moduleAddress) {
  await navigator.serviceWorker.register("offline.js");
  const [cache, page] = await Promise.all([cacheFor(moduleAddress), fetch(location.pathname)]);
  // A newer release may have come since this one was opened.
  const isThisRelease = (await page.clone().text()).includes(moduleAddress.split("/").at(-1));
  if (!isThisRelease || !(await cache.match(moduleAddress))) return;
  const wanted = [folderOf(moduleAddress), moduleAddress];
  await cache.put(wanted[0], page);
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.includes(url)).map((old) => cache.delete(old)));
}
