// Finds and clicks what the range has painted. Asked to, it describes each frame in `window.recoilRangeScreen`.

import { setTimeout as sleep } from "node:timers/promises";

// Only a hang takes this long, even on a busy machine.
export const PATIENCE_MS = 120_000;
const SCROLL_STEP = 120;
const MOST_SCROLLS = 12;

const matches = (label, text) => (typeof label === "string" ? text.trim() === label : label.test(text));

// A label is a text's whole wording, or a pattern.
export const textsLike = (screen, label) => screen.texts.filter(({ text }) => matches(label, text));

export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export class Screen {
  constructor(page) {
    this.page = page;
  }

  async visit(address) {
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.addInitScript(() => (window.recoilRangeInspect = true));
    await this.page.goto(address);
    await this.waitUntilReady();
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilReady();
  }

  async waitUntilReady() {
    await this.page.waitForFunction(() => document.body.dataset.state !== "loading");
    this.isTouched = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    await this.wait("the first frame", (screen) => screen.texts.length > 0);
  }

  async read() {
    const { screen, failure } = await this.page.evaluate(() => ({
      screen: window.recoilRangeScreen,
      failure: document.body.dataset.state === "failed" && document.querySelector("#status").textContent,
    }));
    if (failure) throw new Error(failure);
    return screen;
  }

  // Gives the first frame for which `isDone` holds.
  async wait(what, isDone) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const screen = await this.read();
      if (screen && (await isDone(screen))) return screen;
      if (Date.now() > deadline) {
        const seen = JSON.stringify({ ...screen, texts: screen?.texts.map(({ text }) => text) });
        throw new Error(`${what} never came. The last frame: ${seen}`);
      }
      await sleep(40);
    }
  }

  async waitFrames(count) {
    const { frame } = await this.read();
    return this.wait("another frame", (screen) => screen.frame >= frame + count);
  }

  // Waits for a label to come to rest, since a new window takes a few frames to find its place. Of several, this
  // gives the one that was painted last, which is on top.
  async find(label) {
    let before;
    let found;
    await this.wait(`the text ${label}`, (screen) => {
      if (screen.frame === before?.frame) return false;
      found = textsLike(screen, label).at(-1);
      const isAtRest = found && found.x === before?.x && found.y === before?.y;
      before = { ...found, frame: screen.frame };
      return isAtRest;
    });
    return found;
  }

  // Taps, on a touch screen.
  async click(label) {
    await this.clickAt(middleOf(await this.find(label)));
  }

  async clickAt({ x, y }) {
    if (this.isTouched) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.move(x, y);
      await this.waitFrames(1);
      await this.page.mouse.click(x, y);
    }
    await this.waitFrames(2);
  }

  // Turns the wheel over a panel until a label in it comes into view.
  async scrollTo(label, { over }) {
    const { x, y } = middleOf(await this.find(over));
    await this.page.mouse.move(x, y);
    for (let turn = 0; turn < MOST_SCROLLS; turn++) {
      if (textsLike(await this.waitFrames(3), label).length > 0) return;
      await this.page.mouse.wheel(0, SCROLL_STEP);
    }
    throw new Error(`scrolling never showed ${label}`);
  }

  // Puts fingers on the glass, moves them, or with none lifts them.
  async touch(type, ...fingers) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.waitFrames(2);
  }
}
