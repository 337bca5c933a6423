// A worker that compiles the gzipped WebAssembly module as it arrives and is unpacked. Meanwhile the page's own thread
// is free to start WebGL and to show progress.

const GZIP_FIRST_BYTE = 0x1f;
// A multiple of 4, so that each piece is whole base64.
const PIECE_CHARACTERS = 1 << 18;

// The page sends the module's unpacked size, and either its address or the module itself in base64.
onmessage = async ({ data: { bytes, address, base64 } }) => {
  try {
    const packed = address ? await fetchStream(address) : decodeStream(base64);
    postMessage({ hasStarted: true });
    const stream = counted(await unpacked(packed), (count) => postMessage({ share: count / bytes }));
    const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
    postMessage({ module: await WebAssembly.compileStreaming(response) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};

async function fetchStream(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response.body;
}

function decodeStream(base64) {
  let place = 0;
  return new ReadableStream({
    pull(stream) {
      stream.enqueue(decode(base64.slice(place, place + PIECE_CHARACTERS)));
      place += PIECE_CHARACTERS;
      if (place >= base64.length) stream.close();
    },
  });
}

function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

// Some hosts label a `.gz` file with Content-Encoding, and then the browser has unpacked it already.
async function unpacked(stream) {
  const [probe, whole] = stream.tee();
  const reader = probe.getReader();
  const { value: start } = await reader.read();
  reader.cancel().catch(() => {});
  return start?.[0] === GZIP_FIRST_BYTE ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}

function counted(stream, onCount) {
  let count = 0;
  return stream.pipeThrough(
    new TransformStream({
      transform(piece, output) {
        count += piece.length;
        onCount(count);
        output.enqueue(piece);
      },
    }),
  );
}
