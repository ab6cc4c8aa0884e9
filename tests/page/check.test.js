// The page of `check`.
import assert from "node:assert/strict";
import { file, makePage } from "./browser.js";
import { allInGrid, enter, inSight, selection, shownText } from "./reading.js";

const spec = file(
  "lamps.cp",
  `:- sorts lamp. :- objects a, b :: lamp. :- variables L :: lamp.
   :- constants on(lamp) :: inertialFluent; push(lamp) :: exogenousAction.
   :- initially -on(L). noconcurrency.
   push(L) causes on(L) if -on(L). push(L) causes -on(L) if on(L).
   nonexecutable push(b) if -on(a).
   :- property label :: can_light; ctl :: EF(on(b)).
   :- property label :: b_stays_off; invariant :: -on(b).
   :- property label :: must_light; ctl :: AF(on(b)).
   :- query label :: two_steps; from :: initial; maxstep :: 2; maxstep: on(a) & -on(b).
   :- query label :: lit; find :: L; from :: initial; maxstep :: 1; maxstep: on(L).`,
);
const lamps = makePage(1, "check", spec, "--solutions", "all", "--jobs", "2");
const deadEnd = makePage(
  0,
  "check",
  file(
    "stuck.cp",
    `:- constants p :: inertialFluent; set :: exogenousAction.
     :- initially -p. set causes p. caused false after p.
     :- property label :: fine; invariant :: p ++ -p.`,
  ),
);
const undecided = makePage(3, "check", spec, "--label", "can_light", "--limit", "work=1");
const badInput = makePage(
  2,
  "check",
  file("bad.cp", ":- constants p :: inertialFluent.\ncaused q."),
);

/** @param {import("./main.js").Test} test */
export function define(test) {
  test("it opens on the totals, the verdicts and the first counterexample", async (page) => {
    await page.goto(lamps);
    assert.deepEqual(await inSight(page, "#headline span"), [
      "5 checked",
      "2 not as expected",
      "3 ok",
    ]);
    assert.deepEqual((await inSight(page, "#verdicts a")).slice(0, 3), [
      "FAIL b_stays_off: fails",
      "FAIL must_light: fails",
      "ok can_light: holds from every initial state",
    ]);
    assert.equal(await shownText(page, "#verdict"), "FAIL b_stays_off: fails counterexample");
    assert.deepEqual(await inSight(page, ".heading"), ["the first state", "push(a)", "push(b)"]);
    await page.locator(".row", { hasText: "on(a)" }).getByTitle("true").click();
    assert.equal(await shownText(page, "#details .origin"), "Set by push(a) at 1");
    await enter(page, "#follow", "b");
    assert.deepEqual(await inSight(page, ".label"), ["on(b)"]);
  });

  test("a counterexample's loop is marked, and has an address", async (page) => {
    await page.goto(lamps);
    await page.click("#verdicts >> text=must_light");
    await page.press("#grid", "End");
    await page.reload();
    assert.match(await shownText(page, "#verdict"), /^FAIL must_light/);
    assert.equal((await allInGrid(page, ".label"))[0], "loop");
    assert.match(await shownText(page, "#details .notes"), /this is state \d again/);
    assert(await selection(page));
  });

  test("each solution has its timeline, and a verdict without a path has its text", async (page) => {
    await page.goto(lamps);
    await page.click("#verdicts >> text=two_steps");
    const first = await inSight(page, ".heading");
    await page.click("#verdict >> text=solution 2");
    assert.deepEqual([first.join(), (await inSight(page, ".heading")).join()].sort(), [
      "the first state,(no action),push(a)",
      "the first state,push(a),(no action)",
    ]);
    await page.click("#verdicts strong:text-is('lit')");
    assert.equal(await shownText(page, "#verdict pre"), "L a");
    assert(await page.isHidden("#grid"));
  });

  test("a warning is shown, and its path is a timeline", async (page) => {
    await page.goto(deadEnd);
    assert.match(await shownText(page, "#verdict"), /^ok fine: holds .* warning: a dead end/);
    assert.deepEqual(await inSight(page, ".heading"), ["the first state", "set"]);
  });

  test("neither a limit nor bad input looks like a pass", async (page) => {
    await page.goto(undecided);
    assert.equal(await shownText(page, "#headline"), "1 checked 1 undecided");
    assert.match(await shownText(page, "#verdict"), /^undecided can_light: unknown .*work/);
    await page.goto(badInput);
    assert.equal(await shownText(page, "#headline"), "0 checked 1 error");
    assert.match(await shownText(page, "#verdict"), /bad\.cp:2:8: error: .*q/);
  });

  test("where scripts may not run, it has the text report", async (page) => {
    const viewport = page.viewportSize();
    const plain = await page.context().browser()?.newPage({ javaScriptEnabled: false, viewport });
    assert(plain);
    await plain.goto(lamps);
    assert.match(
      await shownText(plain, "body"),
      /^ok can_light: .* FAIL b_stays_off: fails counterexample 0: the first state 1: push\(a\)/,
    );
    await plain.close();
  });
}
