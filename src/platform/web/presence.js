// This tab's id, and those of the others. Each tab holds a Web Lock in its own name, which ends with it.

const PREFIX = "recoil-range/tab/";
const ID_KEY = `${PREFIX}id`;

let id = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
let heldLocks = [];

// The loader waits for this before it starts the range.
export async function joinOtherTabs() {
  try {
    keepIdOverReloads();
  } catch {
    // Where storage is refused, a tab has nothing to find again.
  }
  try {
    await new Promise((granted, refused) => {
      navigator.locks.request(PREFIX + id, { mode: "shared" }, () => new Promise(() => granted())).catch(refused);
    });
    heldLocks = (await navigator.locks.query()).held.map(({ name }) => name);
  } catch {
    // There are no locks over plain HTTP, or in a sandboxed frame.
  }
}

// A duplicated tab gets a copy of sessionStorage, so the id is in there only between a page and the next.
function keepIdOverReloads() {
  id = sessionStorage.getItem(ID_KEY) ?? id;
  // This also throws if the storage cannot be written.
  sessionStorage.setItem(ID_KEY, id);
  sessionStorage.removeItem(ID_KEY);
  addEventListener("pagehide", () => sessionStorage.setItem(ID_KEY, id));
  addEventListener("pageshow", () => sessionStorage.removeItem(ID_KEY));
}

export const tabId = () => id;

export const wasOpen = (other) => heldLocks.includes(PREFIX + other);
