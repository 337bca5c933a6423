// A class link has a title and an icon of its own, from before the range has loaded.

const CLASS_LINK = /^#class(&|$)/i;
const TITLE = "Angles and distances";
const TRIANGLE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M1 14h14V2z" fill="#56b4e9"/></svg>`;

const icon = document.querySelector("link[rel=icon]");
const manifest = document.querySelector("link[rel=manifest]");
const own = { title: document.title, icon: icon.href };

function dress() {
  const isClass = CLASS_LINK.test(location.hash);
  document.body.toggleAttribute("data-class", isClass);
  document.title = document.querySelector("h1").textContent = isClass ? TITLE : own.title;
  // Installed, the page would open on the range.
  if (manifest) manifest.rel = isClass ? "" : "manifest";
  icon.href = isClass ? `data:image/svg+xml,${encodeURIComponent(TRIANGLE)}` : own.icon;
}

export function followClassLinks() {
  dress();
  addEventListener("hashchange", dress);
}
