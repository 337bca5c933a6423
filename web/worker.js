// A worker that compiles the WebAssembly module as it arrives and is unpacked. Meanwhile the page's own thread is free
// to start WebGL and to show progress.

/* global GZIPPED_DECODER -- filled in by build.js */

import startDecoder, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";
import { fetchOrKept } from "./kept.js";

const UNPACKED_PIECE_BYTES = 1 << 18;
// A multiple of 4, so that each piece is whole base64.
const PIECE_CHARACTERS = 1 << 18;

// The page sends the module's unpacked size, and either its address or the module itself in base64.
onmessage = async ({ data: { bytes, address, base64 } }) => {
  try {
    const { body: packed, keep } = address ? await fetchOrKept(address) : { body: decodeStream(base64) };
    postMessage({ hasStarted: true });
    const stream = packed.pipeThrough(await unpacker((count) => postMessage({ share: count / bytes })));
    const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
    const module = await WebAssembly.compileStreaming(response);
    postMessage({ module });
    // Only one that compiles is kept.
    await keep?.();
    postMessage({ isKept: true });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};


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

// Brotli packs a third tighter than gzip. A static host does not offer it, and few browsers' DecompressionStream has it.
async function unpacker(onCount) {
  const decoderModule = decodeStream(GZIPPED_DECODER).pipeThrough(new DecompressionStream("gzip"));
  await startDecoder({ module_or_path: await new Response(decoderModule).arrayBuffer() });
  const decoder = new DecompressStream();
  return new TransformStream({
    transform(piece, output) {
      for (let rest = piece, wantsRoom = true; wantsRoom; ) {
        const result = decoder.decompress(rest, UNPACKED_PIECE_BYTES);
        output.enqueue(result.buf);
        rest = rest.subarray(result.input_offset);
        wantsRoom = result.code === BrotliStreamResultCode.NeedsMoreOutput;
        result.free();
      }
      onCount(decoder.total_out());
    },
  });
}
