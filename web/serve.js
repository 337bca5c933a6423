// Serves the built site until it is interrupted, and prints its address.
//
//     node web/serve.js FOLDER

import { serve } from "./server.js";

// The browser's storage belongs to one port, so the same one is used whenever it is free.
const USUAL_PORT = 8357;

const folder = process.argv[2];
const site = await serve(folder, { port: Number(process.env.PORT ?? USUAL_PORT) }).catch((error) => {
  if (error.code !== "EADDRINUSE") throw error;
  return serve(folder);
});
console.log(site.address);
console.error("The range is at this address until you press Ctrl+C.");
