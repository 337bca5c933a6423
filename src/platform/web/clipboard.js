// Text on its way to the clipboard.

// A page that is served over plain HTTP has no `navigator.clipboard`, which bevy_egui takes for granted.
export function prepareClipboard() {
  if (!navigator.clipboard) navigator.clipboard = { writeText: copyByCommand };
}

export async function copyText(text) {
  // A page in another site's frame is refused the clipboard, but is often still allowed the older way.
  await navigator.clipboard.writeText(text).catch(() => copyByCommand(text));
}

async function copyByCommand(text) {
  let isFilled = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    // egui would take the event for another request to copy.
    event.stopPropagation();
    isFilled = true;
  };
  addEventListener("copy", fill, { capture: true });
  const isAllowed = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!isAllowed || !isFilled) throw new Error("the browser has refused to copy");
}
