// Runs the tests of each *.test.js in one browser, on a wide screen and on a narrow one. CASE keeps
// those with that word in their name or their file's.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { file, launchBrowser } from "./browser.js";

/** @import { Browser, Page } from "playwright-core" */
/** @typedef {(name: string, body: (page: Page) => Promise<void>) => void} Test */

const VIEWPORTS = [
  { width: 1280, height: 800 },
  { width: 400, height: 800 },
];

// Unlike about:blank, a file is opened without a new process.
const EMPTY_PAGE = pathToFileURL(file("empty.html", "")).href;

/** @type {{name: string, body: (page: Page) => Promise<void>}[]} */
const tests = [];
for (const topic of readdirSync(new URL(".", import.meta.url))) {
  if (!topic.endsWith(".test.js")) continue;
  /** @type {Test} */
  const add = (name, body) => {
    tests.push({ name: `${topic}: ${name}`, body });
  };
  (await import(`./${topic}`)).define(add);
}
const chosen = tests.filter(({ name }) => name.includes(process.env.CASE ?? ""));

/**
 * A test also fails if the page has an error, opens a dialog, or asks for anything but itself.
 * @param {Page} page
 * @param {string[]} faults
 */
function watch(page, faults) {
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) faults.push(`a request for ${request.url()}`);
  });
}

describe("the page", () => {
  /** @type {Browser} */
  let browser;
  /** @type {Page} */
  let page;
  /** @type {string[]} */
  const faults = [];
  before(async () => {
    browser = await launchBrowser();
    page = await browser.newPage();
    watch(page, faults);
  });
  after(() => browser?.close());
  for (const viewport of VIEWPORTS) {
    for (const { name, body } of chosen) {
      it(`${name}, at ${viewport.width} px`, async () => {
        faults.length = 0;
        await page.goto(EMPTY_PAGE);
        await page.setViewportSize(viewport);
        await body(page);
        assert.deepEqual(faults, []);
      });
    }
  }
});
