// Entries in localStorage. Where the browser refuses storage, merely naming `localStorage` throws.

// Other pages on the same host share the storage.
const PREFIX = "recoil-range/";

// Each entry as this tab last read or wrote it.
const known = new Map();

export function storedNames() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

export function readEntry(name) {
  known.set(name, localStorage.getItem(PREFIX + name));
  return known.get(name);
}

// Whether another tab has written or removed the entry since then.
export function entryHasChanged(name) {
  return localStorage.getItem(PREFIX + name) !== (known.get(name) ?? null);
}

export function writeEntry(name, entry) {
  if (entry === undefined) {
    localStorage.removeItem(PREFIX + name);
  } else {
    localStorage.setItem(PREFIX + name, entry);
  }
  known.set(name, entry);
}

// Names each entry that may have changed.
export function watchEntries(onName) {
  const nameAll = () => new Set([...known.keys(), ...storedNames()]).forEach((name) => onName(name));
  addEventListener("storage", ({ key }) => {
    // There is no key when the whole storage has been cleared.
    if (key === null) nameAll();
    else if (key.startsWith(PREFIX)) onName(key.slice(PREFIX.length));
  });
  // A page that Back has brought out of the browser's cache heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && nameAll());
}

// Asks the browser never to clear the storage by itself. It fails if the browser will not promise that.
export async function askForPersistence() {
  if (!(await navigator.storage.persist())) throw new Error("the storage may be cleared");
}
