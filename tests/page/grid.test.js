// The grid: its values, what stays in sight, its colours, and its size.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { CPLUSC, file, makePage, makeTable4, ROOT } from "./browser.js";
import { drawn, enter, inSight, scrollGrid, selection, shownText } from "./reading.js";

/** @import { Page } from "playwright-core" */

const doorsRun = [
  ...["run", "tests/cases/data/doors.cp", "--narrative"],
  file(
    "doors.events",
    "1 open(front)\n2 turn(2)\n3 kick(back)\n4 close(front)\n5 lock(front)\n6 close(back)\n" +
      "7 lock(back)\n8 turn(3)\n9 ring\n",
  ),
];
const doors = makePage(0, ...doorsRun);
const table4 = makeTable4();

const LONG_VALUES = ["a_value_of_twenty_two", `${"long_".repeat(16)}value`, "価値".repeat(12)];
const longValues = makePage(
  0,
  "run",
  file(
    "long.cp",
    `:- sorts word. :- objects x, ${LONG_VALUES.map((value) => `'${value}'`)} :: word.
     :- variables W :: word.
     :- constants a_fluent_whose_name_is_longer_than_the_room_for_labels :: inertialFluent(word);
        say(word) :: exogenousAction.
     :- initially a_fluent_whose_name_is_longer_than_the_room_for_labels=x.
     say(W) causes a_fluent_whose_name_is_longer_than_the_room_for_labels=W.`,
  ),
  "--narrative",
  file("long.events", LONG_VALUES.map((value, i) => `${1e12 + i} say('${value}')\n`).join("")),
);

// Its columns are wide enough to pass the largest size that the grid gives an element.
const large = makePage(
  0,
  "run",
  file(
    "large.cp",
    `:- sorts item. :- open item. :- variables I :: item.
     :- constants last :: inertialFluent(item+none); put(item) :: exogenousAction.
     :- initially last=none. put(I) causes last=I.`,
  ),
  "--narrative",
  file(
    "large.events",
    Array.from({ length: 100_000 }, (_, i) => `${2 * i} put(item_no_${i})\n`).join(""),
  ),
);

/**
 * The value that is drawn for each fluent under each time.
 * @param {Page} page
 */
function drawnValues(page) {
  return page.$eval("#grid", async (grid) => {
    /** @type {Record<string, string>} */
    const values = {};
    for (let left = 0; left < grid.scrollWidth; left += 150) {
      grid.scrollTo(left, 0);
      await new Promise(requestAnimationFrame);
      for (const time of grid.querySelectorAll(".time")) {
        const x = time.getBoundingClientRect().right - 1;
        for (const cell of grid.querySelectorAll(".cell")) {
          const { left, right } = cell.getBoundingClientRect();
          const label = cell.closest(".row")?.querySelector(".label")?.textContent;
          if (left <= x && x < right) {
            values[`${label} at ${time.textContent}`] = cell.getAttribute("title") ?? "";
          }
        }
      }
    }
    return values;
  });
}

function valuesInJson() {
  const lines = execFileSync(CPLUSC, [...doorsRun, "--format", "json"], { cwd: ROOT });
  /** @type {Record<string, string>} */
  const values = {};
  const state = {};
  for (const line of lines
    .toString()
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text))) {
    for (const [name, value] of Object.entries(Object.assign(state, line.state, line.changed))) {
      values[`${name} at ${line.time ?? ""}`] = Array.isArray(value)
        ? `one of {${value}}`
        : `${value}`;
    }
  }
  return values;
}

/**
 * The lightness of the page, and the least contrast of a text with what is behind it, as in WCAG.
 * @param {Page} page
 */
function colours(page) {
  return page.$$eval(".cell, .label, .heading, .time, .tag, input, a", (elements) => {
    const lightness = (/** @type {string} */ colour) => {
      const [r, g, b] = (colour.match(/[\d.]+/g) ?? []).map(
        (n) => ((+n / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    /** @type {(element: Element) => number} */
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour.startsWith("rgba") && element.parentElement
        ? behind(element.parentElement)
        : lightness(colour);
    };
    const contrasts = elements.map((element) => {
      const pair = [lightness(getComputedStyle(element).color) + 0.05, behind(element) + 0.05];
      return Math.max(...pair) / Math.min(...pair);
    });
    return { page: behind(document.body), contrast: Math.min(...contrasts) };
  });
}

/** @param {import("./main.js").Test} test */
export function define(test) {
  test("every cell has the value that JSON reports", async (page) => {
    await page.goto(doors);
    assert.deepEqual(await drawnValues(page), valuesInJson());
  });

  test("labels, times and fields stay in sight, in a low window too", async (page) => {
    await page.goto(table4);
    for (const height of [800, 700, 500]) {
      await page.setViewportSize({ width: page.viewportSize()?.width ?? 0, height });
      await scrollGrid(page, 0, 0);
      const labels = await inSight(page, ".label");
      assert(labels.length > 0);
      await scrollGrid(page, 1e6, 0);
      assert.deepEqual(await inSight(page, ".label"), labels);
      await scrollGrid(page, 1e6, 1e6);
      assert.equal((await inSight(page, ".time")).at(-1), "58");
      assert.equal((await inSight(page, ".heading")).at(-1), "assign_floor(c, sub3)");
      assert.equal((await inSight(page, "#tools input")).length, 3);
    }
    assert(await page.$eval("#page", (all) => all.scrollWidth <= innerWidth));
  });

  test("a value stays in sight while its stretch does", async (page) => {
    await page.goto(`${table4}#actual_sp(1)`);
    await scrollGrid(page, 1e6, 0);
    assert((await inSight(page, ".cell > span")).includes("sp26"));
  });

  test("long values, labels, events and times are whole", async (page) => {
    await page.goto(longValues);
    for (const [i, value] of LONG_VALUES.entries()) {
      await enter(page, "#goto", String(1e12 + i));
      assert((await inSight(page, ".cell")).includes(value), value);
      const overflowing = await page.$$eval(".cell, .label, .heading, .time", (boxes) =>
        boxes
          .filter(
            (box) =>
              box.matches(".label") ||
              box.getBoundingClientRect().left >
                (document.getElementById("corner")?.clientWidth ?? 0),
          )
          .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
          .map((box) => box.textContent),
      );
      assert.deepEqual(overflowing, []);
      assert.equal((await selection(page))?.event, `say('${value}')`);
    }
    assert.deepEqual(await inSight(page, ".label"), [
      "a_fluent_whose_name_is_longer_than_the_room_for_labels",
    ]);
  });

  test("the theme is that of the system, and both are legible", async (page) => {
    await page.goto(`${table4}#monitor protocol actual_sp best_candidate&at=18&row=0`);
    await page.emulateMedia({ colorScheme: "dark" });
    const dark = await colours(page);
    await page.emulateMedia({ colorScheme: "light" });
    const light = await colours(page);
    assert(dark.page < 0.05 && light.page > 0.9, JSON.stringify({ dark, light }));
    assert(Math.min(dark.contrast, light.contrast) >= 4.5, JSON.stringify({ dark, light }));
  });

  test("a selected cell tells the event that set it, which is a link", async (page) => {
    await page.goto(`${doors}#dial`);
    await enter(page, "#goto", "6");
    const column = await page.locator("#selected-column").boundingBox();
    const row = await page.locator(".row").boundingBox();
    assert(column && row);
    await page.mouse.click(column.x + 10, row.y + 10);
    assert.deepEqual(await selection(page), { event: "close(back)", time: "6", row: "dial" });
    assert.equal(await shownText(page, "#details .value"), "dial = 2");
    assert.equal(await shownText(page, "#details .origin"), "Set by turn(2) at 2");
    assert.equal(await shownText(page, "#details .until"), "Until turn(3) at 8");
    await page.click("#details .origin a");
    assert.deepEqual(await selection(page), { event: "turn(2)", time: "2", row: "dial" });
    assert.equal(await shownText(page, "#details .changes"), "dial = 2");
    await page.click("#details .close");
    assert.equal(await selection(page), null);
    assert(await page.isVisible("#overview"));
  });

  test("keys move the selection", async (page) => {
    await page.goto(doors);
    for (const key of ["End", "ArrowLeft", "ArrowDown", "ArrowDown"])
      await page.press("#grid", key);
    assert.deepEqual(await selection(page), { event: "turn(3)", time: "8", row: "opened(back)" });
    await page.press("#grid", "Home");
    assert.equal(await shownText(page, "#details .origin"), "Since the start");
  });

  test("of 100,000 events only those in sight are drawn, and each can be reached", async (page) => {
    await page.goto(large);
    assert.match(await shownText(page, "#headline"), /^100,000 events/);
    assert((await page.locator("#page *").count()) < 400);
    await enter(page, "#goto", "123455");
    assert.deepEqual(await selection(page), {
      event: "put(item_no_61728)",
      time: "123456",
      row: undefined,
    });
    assert((await inSight(page, ".cell")).includes("item_no_61728"));
    await enter(page, "#goto", "no_777)");
    assert.equal((await selection(page))?.time, "1554");
    await page.hover("#grid");
    await page.mouse.wheel(1e8, 0);
    await page.waitForSelector(".heading[title='put(item_no_99999)']");
    await drawn(page);
    assert.equal((await inSight(page, ".cell")).at(-1), "item_no_99999");
    assert((await page.locator("#page *").count()) < 400);
  });
}
