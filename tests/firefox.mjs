// The main flow in Firefox, which Playwright can drive only in its own build; this speaks WebDriver to a stock one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { serve } from "../tools/serve.mjs";

const PORT = 4457;
const ENTER = "\uE007";
const host = await serve();
const driver = spawn("geckodriver", ["--port", PORT], { stdio: "ignore" });

/** Retries until `attempt` stops throwing. */
async function eventually(attempt) {
  for (let left = 120; ; left--) {
    try {
      return await attempt();
    } catch (error) {
      if (left === 0) throw error;
      await pause(250);
    }
  }
}

async function send(path, body, method = "POST") {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

async function inFreshProfile(url, visit) {
  const capabilities = { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"] } } };
  const { sessionId } = await eventually(() => send("", { capabilities }));
  const call = (path, body) => send(`/${sessionId}/${path}`, body);
  const act = (selector, action, body) =>
    eventually(async () => call(`element/${Object.values(await call("element", { using: "css selector", value: selector }))[0]}/${action}`, body));
  const read = (code) => call("execute/sync", { script: `return ${code}`, args: [] });
  const shows = (selector, pattern) =>
    eventually(async () => assert.match(await read(`document.querySelector("${selector}").textContent`), pattern));
  try {
    await call("url", { url });
    return await visit({ read, shows, click: (selector) => act(selector, "click", {}), type: (selector, text) => act(selector, "value", { text }) });
  } finally {
    await send(`/${sessionId}`, undefined, "DELETE");
  }
}

const BLOCKS = `[...document.querySelectorAll(".tests .chip")].map((chip) => chip.textContent).join()`;
try {
  const shared = await inFreshProfile(`${host.url}#example=list-search`, async ({ read, shows, click, type }) => {
    await shows("#criterion-0", /^ACoC 10 /);
    await read(`location.hash = "example=letters-and-digits"`);
    await shows("#criterion-0", /^ACoC 12 /);
    await type("#add-blocks-2", `z${ENTER}`);
    await shows("#criterion-0", /^ACoC 18 /);
    await click("#pair-1");
    await shows("#criterion-0", /^ACoC 15 /);
    await click("#criterion-4");
    await shows(".tests", /revised/);
    await click(".top > .primary");
    return { link: await read("location.href"), blocks: await read(BLOCKS) };
  });
  await inFreshProfile(shared.link, ({ read }) => eventually(async () => assert.equal(await read(BLOCKS), shared.blocks)));
  console.log("1 passed, 0 failed");
} finally {
  driver.kill();
  host.close();
}
