// The file dialog, drops, pasted files and downloads.

// A download may wait for the user to choose a folder, and its address has to last until then.
const DOWNLOAD_LIFE_MS = 5 * 60_000;
const PNG_SCALE = 2;

const dialog = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
let receiver;

export function watchFiles(largestBytes, onContents, onArrival, onUnreadable) {
  receiver = { largestBytes, onContents, onArrival, onUnreadable };
  document.body.append(dialog);
  dialog.addEventListener("change", () => {
    receiveAll([...dialog.files]);
    // Without this, picking the same file again would be no change.
    dialog.value = "";
  });
  // Left to itself, the browser would leave the page to show a dropped file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    receiveAll(items.map(folderOrFile));
  });
  // A spreadsheet puts a picture of the copied cells on the clipboard beside their text, which counts.
  addEventListener("paste", ({ clipboardData }) => {
    if (!clipboardData.getData("text/plain").includes("\t")) receiveAll([...clipboardData.files]);
  });
}

export function showFileDialog() {
  dialog.click();
}

function folderOrFile(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? entry : item.getAsFile();
}

async function receiveAll(things) {
  for (const thing of things) {
    try {
      await (thing.isDirectory ? receiveFolder(thing, thing.name) : receiveFile(thing, thing.name));
      receiver.onArrival(thing.name);
    } catch {
      receiver.onUnreadable(thing.name);
    }
  }
}

async function receiveFile(file, path) {
  const bytes = file.size <= receiver.largestBytes ? new Uint8Array(await file.arrayBuffer()) : undefined;
  receiver.onContents(path, file.size, bytes);
}

// Of a folder, the range reads only the `.ron` files and `attachments/`.
async function receiveFolder(folder, path) {
  for await (const entry of entriesOf(folder)) {
    const name = entry.name.toLowerCase();
    if (entry.isDirectory && name === "attachments") {
      await receiveFolder(entry, `${path}/${entry.name}`);
    } else if (entry.isFile && name.endsWith(".ron")) {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      await receiveFile(file, `${path}/${entry.name}`);
    }
  }
}

async function* entriesOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch;
  }
}

export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

// Gives a canvas with the picture on it.
async function draw(svg) {
  const picture = new Image();
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await picture.decode();
    const sheet = document.createElement("canvas");
    sheet.width = PNG_SCALE * picture.width;
    sheet.height = PNG_SCALE * picture.height;
    sheet.getContext("2d").drawImage(picture, 0, 0, sheet.width, sheet.height);
    return sheet;
  } finally {
    URL.revokeObjectURL(picture.src);
  }
}

async function pngOf(svg) {
  const canvas = await draw(svg);
  const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("the picture is empty");
  return png;
}

export async function downloadAsPng(name, svg) {
  download(name, await pngOf(svg));
}

// The clipboard is handed a promise, because it may be written only just after a click.
export async function copyAsPng(svg) {
  await navigator.clipboard.write([new ClipboardItem({ "image/png": pngOf(svg) })]);
}
