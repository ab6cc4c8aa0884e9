// Names from specs, logs and the address stay text.
import assert from "node:assert/strict";
import { file, makePage } from "./browser.js";
import { allInGrid, enter, inSight, shownText } from "./reading.js";

/** @import { Page } from "playwright-core" */

const NAMES = [
  "</script><script>alert(1)</script>",
  "<!--<script>",
  '"><img src=x onerror=alert(2)>',
  "</pre><b>&amp;]]>\u2028",
];
const quoted = NAMES.map((name) => `'${name}'`);

const spec = file(
  "<i>.cp",
  `:- sorts word. :- objects ${quoted} :: word. :- variables W :: word.
   :- constants said :: inertialFluent(word+none); heard(word) :: inertialFluent;
      say(word) :: exogenousAction.
   :- initially said=none, -heard(W). noconcurrency.
   say(W) causes said=W & heard(W).
   :- monitor label :: '</script><b>'; never :: say(W).
   :- norm act :: say(W); by :: W; permission :: heard(W).
   :- property label :: '</script><b>'; invariant :: -heard(${quoted[0]}).`,
);
const events = quoted.map((name, i) => `${i + 1} say(${name})\n`).join("");
const run = makePage(
  2,
  "run",
  spec,
  "--narrative",
  file("<i>&.events", `${events}9 '</script><u>'\n`),
);
const check = makePage(1, "check", spec);

/** @param {Page} page */
async function assertNoMarkup(page) {
  assert.equal(await page.locator("img, b, i, u").count(), 0);
  assert.equal(await page.locator("script:not([type='application/json'])").count(), 1);
}

/** @param {import("./main.js").Test} test */
export function define(test) {
  test("it stays text in a run", async (page) => {
    await page.goto(run);
    assert.equal(await shownText(page, "h1"), "<i>&.events");
    assert.match(await shownText(page, "#stop"), /<\/script><u>/);
    assert.match(await shownText(page, "#rules"), /^monitor <\/script><b>: 4 violated/);
    const labels = await allInGrid(page, ".label");
    for (const [i, name] of quoted.entries()) {
      assert(labels.includes(`heard(${name})`), name);
      await page.goto(`${run}#said&follow=${encodeURIComponent(NAMES[i])}`);
      await enter(page, "#goto", String(i + 1));
      assert((await inSight(page, ".cell")).includes(name), name);
      assert.equal(await page.textContent("#details h2"), `say(${name}) (forbidden) at ${i + 1}`);
      assert.equal(
        await page.textContent("#findings-title"),
        `2 findings for ${NAMES[i]} Show all`,
      );
      await assertNoMarkup(page);
    }
  });

  test("it stays text in a check, and in the address", async (page) => {
    await page.goto(`${check}#<img/src=x/onerror=alert(3)>`);
    assert.equal(await shownText(page, "#verdict h2"), "FAIL </script><b>: fails");
    assert((await inSight(page, ".heading")).includes(`say(${quoted[0]})`));
    assert.equal(
      await shownText(page, "#message"),
      "No row matches “<img/src=x/onerror=alert(3)>”.",
    );
    await assertNoMarkup(page);
  });
}
