// Reads and works the page as a user does.
import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

/**
 * Waits until what has been done so far is drawn.
 * @param {Page} page
 */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/**
 * @param {Page} page
 * @param {number} left
 * @param {number} top
 */
export async function scrollGrid(page, left, top) {
  await page.evaluate((to) => document.getElementById("grid")?.scrollTo(to), { left, top });
  await drawn(page);
}

/**
 * The texts of the elements that a user can see: each is at the top somewhere along its middle.
 * @param {Page} page
 * @param {string} selector
 */
export function inSight(page, selector) {
  return page.$$eval(selector, (elements) =>
    elements
      .filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [left + 3, (left + right) / 2].some((x) =>
          element.contains(document.elementFromPoint(x, (top + bottom) / 2)),
        );
      })
      .map((element) => element.textContent?.trim() ?? ""),
  );
}

/**
 * Scrolls through the grid, and returns the texts of all that `selector` finds, without repeats.
 * @param {Page} page
 * @param {string} selector
 */
export function allInGrid(page, selector) {
  return page.$eval(
    "#grid",
    async (grid, selector) => {
      const texts = new Set();
      const isAcross = selector.includes("heading");
      for (let at = 0; at < (isAcross ? grid.scrollWidth : grid.scrollHeight); at += 180) {
        grid.scrollTo(isAcross ? at : 0, isAcross ? 0 : at);
        await new Promise(requestAnimationFrame);
        for (const element of grid.querySelectorAll(selector)) texts.add(element.textContent);
      }
      return [...texts];
    },
    selector,
  );
}

/**
 * What lies under the marks of the selection, if that is in sight.
 * @param {Page} page
 */
export function selection(page) {
  return page.evaluate(() => {
    const column = document.getElementById("selected-column")?.getBoundingClientRect();
    const cell = document.getElementById("selected-cell")?.getBoundingClientRect();
    const times = document.getElementById("times")?.getBoundingClientRect();
    if (!column?.width || !cell || !times) return null;
    const textAt = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ kind) =>
      document.elementFromPoint(x, y)?.closest(kind)?.textContent;
    const x = column.left + column.width / 2;
    return {
      event: textAt(x, times.top - 10, ".heading"),
      time: textAt(x, times.top + 10, ".time"),
      row: cell.height ? textAt(10, cell.top + cell.height / 2, ".label") : undefined,
    };
  });
}

/**
 * The text of an element that is shown, with single spaces.
 * @param {Page} page
 * @param {string} selector
 */
export async function shownText(page, selector) {
  assert(await page.isVisible(selector), `${selector} is not shown`);
  return (await page.innerText(selector)).replace(/\s+/g, " ").trim();
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}
