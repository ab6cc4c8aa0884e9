// How fast the pages of the public logs open and scroll. The argument is the folder of the logs.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { launchBrowser, makePage } from "./browser.js";

/** @import { Browser } from "playwright-core" */

const FRAMES = 240;
const ROUNDS = Number(process.env.ROUNDS ?? 3);

/**
 * Runs in the browser. Returns the milliseconds between frames, sorted.
 * @param {{frames: number, jumps: boolean}} how By a wheel's steps, or by dragging both bars.
 */
async function scrollFrames({ frames, jumps }) {
  const grid = /** @type {HTMLElement} */ (document.getElementById("grid"));
  const gaps = [];
  grid.scrollTo(0, 0);
  let last = await new Promise(requestAnimationFrame);
  for (let i = 0; i < frames; i++) {
    if (jumps) grid.scrollBy(grid.scrollWidth / frames, grid.scrollHeight / frames);
    else grid.scrollBy(60, 20);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((one, other) => one - other);
}

/**
 * @param {Browser} browser
 * @param {string} address
 */
async function measure(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(address);
  // The second frame starts when the first has been painted.
  const opened = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    if (!document.querySelector(".heading")) throw new Error("nothing is drawn");
    return performance.now();
  });
  const figures = [opened];
  for (const jumps of [false, true]) {
    const gaps = await page.evaluate(scrollFrames, { frames: FRAMES, jumps });
    figures.push(gaps[FRAMES / 2], gaps[FRAMES * 0.95]);
  }
  await page.close();
  return figures;
}

/**
 * @param {string} name
 * @param {string[]} cells
 */
function printRow(name, cells) {
  console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(10)).join(""));
}

const logs = resolve(process.argv[2]);
if (existsSync(logs)) {
  const browser = await launchBrowser();
  printRow("\nThe page, in ms ", ["MB", "opening", "wheel", "95%", "dragging", "95%"]);
  for (const [name, ending, status] of /** @type {const} */ ([
    ["voting", "csv.gz", 0],
    ["helpdesk", "xes.gz", 1],
  ])) {
    const address = makePage(
      status,
      "run",
      `${logs}/${name}.cp`,
      "--log",
      `${logs}/${name}.${ending}`,
    );
    /** @type {number[][]} */
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await measure(browser, address));
    const best = rounds[0].map((_, i) => Math.min(...rounds.map((figures) => figures[i])));
    const megabytes = statSync(new URL(address)).size / 1e6;
    printRow(
      name,
      [megabytes, ...best].map((figure) => figure.toFixed(1)),
    );
  }
  await browser.close();
} else {
  console.log(`Skipping the page: there is no ${logs} (LOGS names the folder).`);
}
