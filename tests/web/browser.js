// Starts headless Chromium, with WebGL 2 on its software renderer.

import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

export function launch(extraArguments = []) {
  if (!process.env.CHROMIUM) throw new Error("Set CHROMIUM to the browser's path, as ./dev does.");
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...extraArguments],
  });
}
