// Entries in localStorage. Where the browser refuses storage, merely naming `localStorage` throws.

// Other pages on the same host share the storage.
const PREFIX = "recoil-range/";

export function storedNames() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

export function readEntry(name) {
  return localStorage.getItem(PREFIX + name);
}

export function writeEntry(name, entry) {
  if (entry === undefined) {
    localStorage.removeItem(PREFIX + name);
  } else {
    localStorage.setItem(PREFIX + name, entry);
  }
}

export function watchEntries(onChange) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) onChange(key.slice(PREFIX.length), newValue);
  });
}
