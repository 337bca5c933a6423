// Firefox, and WebKitGTK, which has Safari's engine.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NativeRange, PageIsGone } from "./native.js";

const VIEW = { x: 400, y: 250 };

// A new profile would greet the user, and ask its maker's servers for many things.
const QUIET_FIREFOX = {
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "termsofuse.bypassNotification": true,
  "webgl.force-enabled": true,
};

// WebKitGTK's compositor thread can crash within Mesa's software renderer, and take the page with it. That is rarer on one core.
const MOST_WEBKIT_STARTS = 5;
const firstCore = () => readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\d+)/)[1];

const BROWSERS = {
  FIREFOX(home, address) {
    const lines = Object.entries(QUIET_FIREFOX).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return [process.env.FIREFOX, "--profile", home, "--no-remote", "--width", "900", "--height", "600", address];
  },
  WEBKIT: (_, address) => ["taskset", "--cpu-list", firstCore(), process.env.WEBKIT, "--geometry=900x600", address],
};

async function play(t, command) {
  const range = await NativeRange.open(t, command, "#m9&hip&off=spread");
  await range.wait("the link's weapon", (screen) => screen.setup.loadout === "m9");
  await range.click("Share");
  await range.click("Copy");
  await range.find("The link is copied.");

  await range.clickAt(VIEW);
  await range.wait("a held mouse", (screen) => screen.aiming && screen.isLocked);
  range.xdotool("mousemove_relative", 40, 0);
  await range.wait("a turn to the right", (screen) => screen.hand_deg[0] > 0.5);
  range.xdotool("click", 1);
  const { holes, ammo } = await range.wait("a hole", (screen) => screen.holes.length > 0);
  assert.deepEqual([holes.length, ammo], [1, 15]);
  assert.ok(holes[0][0] > 0.2, `${holes[0]} is not to the right`);
}

for (const [name, command] of Object.entries(BROWSERS)) {
  const skip = process.platform !== "linux" && "it needs an X server";
  test(`in ${name} the page starts, copies a link, takes the mouse and fires`, { skip }, async (t) => {
    assert.ok(process.env[name], `Set ${name} to the browser's path, as ./dev does.`);
    for (let start = 1; ; start++) {
      try {
        return await play(t, command);
      } catch (error) {
        if (name !== "WEBKIT" || !(error instanceof PageIsGone) || start === MOST_WEBKIT_STARTS) throw error;
        t.diagnostic("WebKitGTK lost the page, and is started again");
      }
    }
  });
}
