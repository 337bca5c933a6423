// What covers the canvas until the range is ready, and again if it fails.

const status = document.querySelector("#status");
const bar = document.querySelector("progress");
const holes = document.querySelectorAll("#holes use");
const reload = document.querySelector("#reload");
const state = document.body.dataset;

reload.addEventListener("click", () => location.reload());

// `share` runs from 0 to 1.
export function showProgress(share) {
  if (state.state !== "loading") return;
  const text = share < 1 ? `Loading… ${Math.floor(100 * share)} %` : "Starting…";
  if (status.textContent === text) return;
  status.textContent = text;
  bar.value = share;
  holes.forEach((hole, index) => hole.classList.toggle("fired", index < share * holes.length));
}

export function lift() {
  if (state.state === "loading") state.state = "ready";
}

export const hasFailed = () => state.state === "failed";

// Only the first failure is shown, since any others follow from it.
export function showFailure(sentence, { offerReload }) {
  if (hasFailed()) return;
  state.state = "failed";
  status.textContent = sentence;
  reload.hidden = !offerReload;
  document.exitPointerLock?.();
}
