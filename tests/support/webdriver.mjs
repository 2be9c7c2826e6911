// Playwright drives only its own builds of Firefox and WebKit. This speaks WebDriver to the ones that people have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";
import { findProgram } from "../../tools/browser.mjs";

/** @param {string} environment of pixi.toml, which `./x` installs */
function firefox(environment) {
  const folder = path.join(import.meta.dirname, "../../.pixi/envs", environment, "bin");
  const options = { binary: path.join(folder, "FirefoxApp/firefox"), args: ["-headless"] };
  return { command: [findProgram("geckodriver", [folder])], capabilities: { "moz:firefoxOptions": options } };
}

/** For each browser, the command that starts its driver. A program that is not installed is `undefined` in it. */
export const BROWSERS = {
  Firefox: firefox("firefox"),
  "the oldest Firefox": firefox("oldest-firefox"),
  WebKit: { command: [findProgram("xvfb-run"), "--auto-servernum", findProgram("WebKitWebDriver")], capabilities: {} },
};

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Opens `url` in a fresh profile, and gives what `visit` makes of the page. */
export async function inBrowser({ command: [program, ...args], capabilities }, url, visit) {
  const port = await freePort();
  // In a process group of its own, so that the browser and its display end with it.
  const driver = spawn(program, [...args, `--port=${port}`], { stdio: "ignore", detached: true });
  const send = async (path, body, method = "POST") => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("status", undefined, "GET")).toPass({ timeout: 20_000 });
    const { sessionId } = await send("session", { capabilities: { alwaysMatch: capabilities } });
    const call = (path, body) => send(`session/${sessionId}/${path}`, body);
    const act = (selector, action, body) =>
      expect(async () => {
        const [element] = Object.values(await call("element", { using: "css selector", value: selector }));
        await call(`element/${element}/${action}`, body);
      }, selector).toPass({ timeout: 20_000 });
    await call("window/rect", { width: 1280, height: 950 });
    await call("url", { url });
    const result = await visit({
      goto: (url) => call("url", { url }),
      evaluate: (work, ...args) => call("execute/sync", { script: `return (${work})(...arguments)`, args }),
      click: (selector) => act(selector, "click", {}),
      type: (selector, text) => act(selector, "value", { text: text.replaceAll("\n", "\uE007") }),
    });
    await send(`session/${sessionId}`, undefined, "DELETE");
    return result;
  } finally {
    process.kill(-driver.pid);
  }
}
