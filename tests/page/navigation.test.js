// The filter, the address, following an object, and going to a time.
import assert from "node:assert/strict";
import { file, makePage, makeTable4 } from "./browser.js";
import { allInGrid, drawn, enter, inSight, selection, shownText } from "./reading.js";

const table4 = makeTable4();

const shop = makePage(
  1,
  "run",
  file(
    "shop.cp",
    `:- sorts order; user. :- open order; user. :- variables O :: order; U :: user.
     :- constants buyer(order) :: inertialFluent(user+none); paid(order) :: inertialFluent;
        buy(order,user), pay(order,user) :: exogenousAction.
     :- initially buyer(O)=none, -paid(O).
     buy(O,U) causes buyer(O)=U. pay(O,U) causes paid(O).
     :- monitor label :: four_eyes; never :: pay(O,U) & buyer(O)=U.
     :- log time :: 'when'; columns :: Step='step', Order='order', Who='who';
        buy(Order,Who) where Step=buy; pay(Order,Who) where Step=pay.`,
  ),
  "--log",
  file(
    "shop.csv",
    `when,step,order,who
2024-03-01T09:00:00Z,buy,50% off,ann
2024-03-01T10:00:00Z,buy,7,bob
2024-03-02T09:00:00Z,pay,50% off,ann
2024-03-02T11:30:00Z,pay,7,7
2024-03-04T09:00:00Z,buy,R&D,bob
2024-03-05T09:00:00Z,pay,R&D,bob
`,
  ),
);

/** @param {import("./main.js").Test} test */
export function define(test) {
  test("an address that ends in #words opens filtered", async (page) => {
    await page.goto(`${table4}#Holder%20protocol(1 actual_sp(0)`);
    assert.equal(await page.inputValue("#filter"), "Holder protocol(1 actual_sp(0)");
    assert.deepEqual(await inSight(page, ".label"), [
      "protocol(1)",
      "actual_sp(0)",
      "holder(sub3)",
    ]);
  });

  test("typing changes the address, and the address changes the filter", async (page) => {
    await page.goto(table4);
    // `grid` is also the id of an element, which must not get the focus.
    await page.locator("#filter").pressSequentially("grid holder");
    assert.equal(await page.evaluate(() => location.hash), "#grid%20holder");
    assert.deepEqual(await inSight(page, ".label"), ["holder(sub3)"]);
    await page.evaluate(() => (location.hash = "sanctioned"));
    await drawn(page);
    assert.equal(await page.inputValue("#filter"), "sanctioned");
    assert.deepEqual(await inSight(page, ".label"), ["sanctioned(sub5)"]);
    await page.goBack();
    await drawn(page);
    assert.deepEqual(await inSight(page, ".label"), ["holder(sub3)"]);
  });

  test("commas separate words or arguments", async (page) => {
    await page.goto(table4);
    for (const [filter, ...labels] of [
      ["holder,sanctioned", "sanctioned(sub5)", "holder(sub3)"],
      ["holder, sanctioned,", "sanctioned(sub5)", "holder(sub3)"],
      ["powAssign(c, sub1),holder", "holder(sub3)", "powAssign(c,sub1)"],
      ["sp26,carried", "powDeclare(c,sp26,carried,2)"],
    ]) {
      await page.fill("#filter", filter);
      assert.deepEqual(await inSight(page, ".label"), labels, filter);
    }
  });

  test("% and & are plain characters, and a word that matches nothing is named", async (page) => {
    await page.goto(`${shop}#50%`);
    assert.deepEqual(await inSight(page, ".label"), [
      "monitor four_eyes (O='50% off', U=ann)",
      "buyer('50% off')",
      "paid('50% off')",
    ]);
    await page.fill("#filter", "paid('R&D') (o='50% off', u=ann) &at=1");
    await page.reload();
    assert.deepEqual(await inSight(page, ".label"), [
      "monitor four_eyes (O='50% off', U=ann)",
      "paid('R&D')",
    ]);
    assert.equal(await shownText(page, "#message"), "No row matches “&at=1”.");
  });

  test("an address that names nothing still opens the page", async (page) => {
    await page.goto(`${shop}#%E0%A4&at=999&row=-1&finding=x&rule=__proto__`);
    assert.equal(await shownText(page, "#message"), "No row matches “%e0%a4”.");
    assert.equal(await selection(page), null);
    assert.equal((await inSight(page, ".heading"))[0], "initially");
  });

  test("following a case keeps its events, rows and findings", async (page) => {
    await page.goto(shop);
    await enter(page, "#follow", "R&D");
    assert.deepEqual(await allInGrid(page, ".heading"), [
      "initially",
      "buy('R&D',bob)",
      "pay('R&D',bob)",
    ]);
    assert.deepEqual(await inSight(page, ".label"), [
      "monitor four_eyes (O='R&D', U=bob)",
      "buyer('R&D')",
      "paid('R&D')",
    ]);
    assert.equal(await page.locator("#findings li").count(), 1);
    await page.reload();
    assert.equal(await shownText(page, "#message"), "Following 'R&D': 3 columns.");
    await page.fill("#follow", "");
    assert.equal(await page.locator("#findings li").count(), 2);
  });

  test("an agent is followed from a cell, and is a value as well as an argument", async (page) => {
    await page.goto(`${shop}#&finding=1`);
    await page.locator("#details .objects").getByText("ann").click();
    assert.equal(await page.inputValue("#follow"), "ann");
    assert.deepEqual(await allInGrid(page, ".label"), [
      "monitor four_eyes (O='50% off', U=ann)",
      "buyer('50% off')",
      "Changed by its events",
      "paid('50% off')",
    ]);
  });

  test("a number is followed in one sort or in all", async (page) => {
    await page.goto(shop);
    await page.fill("#follow", "7");
    assert.deepEqual(await page.locator("#objects option").allTextContents(), [
      "order 7",
      "user 7",
    ]);
    await enter(page, "#follow", "user 7");
    assert.deepEqual(await allInGrid(page, ".heading"), ["initially", "pay(7,7)"]);
    await enter(page, "#follow", "7");
    assert.equal(await shownText(page, "#message"), "Following order 7 and user 7: 3 columns.");
    await enter(page, "#follow", "eve");
    assert.equal(await shownText(page, "#message"), "Nothing here is named “eve”.");
  });

  test("a date leads to the first event at or after it", async (page) => {
    await page.goto(shop);
    for (const [text, event] of [
      ["2024-03-03", "buy('R&D',bob)"],
      ["2024-03-02 09:01", "pay(7,7)"],
      ["2024-03-01T11:00:00+01:00", "buy(7,bob)"],
      ["2030", "pay('R&D',bob)"],
      ["pay(", "pay('50% off',ann)"],
      ["pay(", "pay(7,7)"],
    ]) {
      await enter(page, "#goto", text);
      assert.equal((await selection(page))?.event, event, text);
    }
    assert.equal(await shownText(page, "#details h2"), "pay(7,7) at 2024-03-02T11:30:00Z, line 5");
    await enter(page, "#goto", "soon");
    assert.equal(await shownText(page, "#message"), "“soon” is no time, and no event contains it.");
  });
}
