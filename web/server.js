// A static host for the built site, on this machine alone. Like the plainest of real ones, it adds no special headers.

import { once } from "node:events";
import { readFile, readdir, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".svg": "image/svg+xml" };
const sendAtOnce = (response, contents) => response.end(contents);

// Serves a folder's files under `path`. Port 0 is any free one. `headersFor(name)` can add headers to a file.
export async function serve(folder, { port = 0, path = "/", headersFor = () => ({}), send = sendAtOnce } = {}) {
  const server = createServer(async (request, response) => {
    const [wanted] = request.url.split("?");
    const name = wanted === path ? "index.html" : wanted.slice(path.length);
    try {
      if (!wanted.startsWith(path) || !(await readdir(folder)).includes(name)) throw new Error("no such file");
      const tag = `"${(await stat(join(folder, name))).mtimeMs}"`;
      if (request.headers["if-none-match"] === tag) return response.writeHead(304, headersFor(name)).end();
      const contents = await readFile(join(folder, name));
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Content-Length": contents.length, ETag: tag, ...headersFor(name) });
      await send(response, contents);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${path}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
