// The page in a browser with a real window on a virtual screen, worked by the X server's own pointer and keyboard.
// It needs no driver: the test's host adds a script to the page, which reports what is on screen.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { DIST } from "./browser.js";
import { PATIENCE_MS, Screen } from "./screen.js";

const SCREEN_SIZE = "1100x760x24";

// About one start in fifty, WebKitGTK 2.50 crashes within its own WebAssembly interpreter on x86-64. This has it
// compile the module instead. Other browsers ignore it.
const WEBKIT_OPTIONS = { JSC_useWasmIPInt: "false" };

// The page reports twenty times a second, unless its process has ended.
const LONGEST_SILENCE_MS = 15_000;

export class PageIsGone extends Error {}

// This runs in the page.
function report() {
  window.recoilRangeInspect = true;
  const errors = [];
  let pointer;
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => (pointer = { x, y }));
  const send = async () => {
    const hasFailed = document.body?.dataset.state === "failed";
    const failure = hasFailed ? document.querySelector("#status").textContent : errors[0];
    const isLocked = document.pointerLockElement !== null;
    const screen = window.recoilRangeScreen && { ...window.recoilRangeScreen, isLocked, pointer };
    await fetch("/report", { method: "POST", body: JSON.stringify({ screen, failure }) }).catch(() => {});
    setTimeout(send, 50);
  };
  send();
}

export class NativeRange extends Screen {
  // `command(home, address)` gives the browser's program and its arguments.
  static async open(test, command, link) {
    const range = new NativeRange();
    const home = mkdtempSync(join(tmpdir(), "recoil-range-"));
    const host = createServer((request, response) => range.answer(request, response));
    const started = [];
    test.after(async () => {
      for (const child of started.reverse().filter(isRunning)) {
        process.kill(-child.pid, "SIGTERM");
        await once(child, "exit");
      }
      host.close();
      host.closeAllConnections();
      rmSync(home, { recursive: true, maxRetries: 10 });
    });
    await once(host.listen(0, "127.0.0.1"), "listening");

    const screenOptions = ["-displayfd", "1", "-screen", "0", SCREEN_SIZE, "-nolisten", "tcp", "-noreset"];
    started.push(spawn("Xvfb", screenOptions, { detached: true, stdio: ["ignore", "pipe", "ignore"] }));
    const [display] = await once(started[0].stdout, "data");
    range.env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, DISPLAY: `:${String(display).trim()}` };

    const [program, ...words] = command(home, `http://127.0.0.1:${host.address().port}/${link}`);
    range.browser = spawn(program, words, { detached: true, env: { ...range.env, ...WEBKIT_OPTIONS }, stdio: "ignore" });
    started.push(range.browser);
    await range.wait("the first frame", (screen) => screen.texts.length > 0);
    await range.findOnScreen();
    return range;
  }

  async answer(request, response) {
    if (request.url === "/report") {
      this.last = await json(request).catch(() => this.last);
      this.heardAtMs = Date.now();
      response.end();
    } else if (request.url === "/") {
      // The page's security policy does not reach a script that comes before it.
      const page = readFileSync(join(DIST, "index.html"), "utf8");
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      response.end(page.replace("<meta", () => `<script>(${report})()</script><meta`));
    } else if (/^\/[\w-]+\.bin$/.test(request.url)) {
      response.end(readFileSync(join(DIST, request.url)));
    } else {
      response.writeHead(404).end();
    }
  }

  async read() {
    if (!isRunning(this.browser)) throw new Error("the browser has ended");
    if (Date.now() - this.heardAtMs > LONGEST_SILENCE_MS) throw new PageIsGone("the page no longer reports");
    if (this.last?.failure) throw new Error(this.last.failure);
    return this.last?.screen;
  }

  xdotool(...words) {
    execFileSync("xdotool", words.map(String), { env: this.env, timeout: PATIENCE_MS });
  }

  // Gives the window the keyboard, as a window manager would, and finds the page's corner within it.
  async findOnScreen() {
    const probe = { x: 400, y: 400 };
    this.xdotool("mousemove", "--sync", probe.x, probe.y);
    this.xdotool("search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync");
    const { pointer } = await this.wait("the pointer", (screen) => screen.pointer);
    this.corner = { x: probe.x - pointer.x, y: probe.y - pointer.y };
  }

  // Like a real hand, it is still moving when the button goes down.
  async clickAt({ x, y }) {
    const [screenX, screenY] = [Math.round(this.corner.x + x), Math.round(this.corner.y + y)];
    this.xdotool("mousemove", screenX - 2, screenY);
    await this.waitFrames(2);
    this.xdotool("mousemove", screenX, screenY, "click", 1);
    await this.waitFrames(3);
  }
}

function isRunning(child) {
  return child.exitCode === null && child.signalCode === null;
}
