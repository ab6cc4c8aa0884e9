// What a run's page says of violations, norms, repairs and its own end.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { CPLUSC, file, makePage, ROOT } from "./browser.js";
import { allInGrid, enter, inSight, selection, shownText } from "./reading.js";

const DOORS = "tests/cases/data/doors.cp";

const loansRun = ["run", "examples/loans/loans.cp", "--narrative", "examples/loans/loans.events"];
const loans = makePage(0, ...loansRun);
const onlyViolations = makePage(0, ...loansRun, "--only", "violations", "--summary");
const onlyChanges = makePage(0, ...loansRun, "--only", "changes", "--show", "fined");

const alarm = makePage(
  1,
  "run",
  file(
    "alarm.cp",
    `:- constants opened, stuck, ringing :: inertialFluent;
        open, shut, jam, ring, hush :: exogenousAction.
     :- initially -opened, -stuck, -ringing.
     open causes opened. shut causes -opened. jam causes stuck. ring causes ringing.
     hush causes -ringing. caused ring if jam. nonexecutable shut if stuck.
     :- timer fires :: hush; while :: ringing; for :: 1.
     :- monitor label :: closes; after :: open; eventually :: -opened; within :: 0..3;
        on_violation :: shut.`,
  ),
  "--narrative",
  file("alarm.events", "1 open\n10 jam\n12 open\n20 expect -opened\n"),
);

const rings = Array.from({ length: 120 }, (_, i) => `${i} ring\n`).join("");
const many = makePage(
  1,
  ...[
    "run",
    DOORS,
    "--monitor",
    file(
      "quiet.monitors",
      ":- monitor label :: quiet; never :: ring. :- monitor label :: shut; never :: open(D).",
    ),
  ],
  ...["--narrative", file("rings.events", rings)],
);

const locked = file("locked.events", "1 lock(front)\n2 open(front)\n3 ring\n");
const impossible = makePage(1, "run", DOORS, "--narrative", locked);
const keptGoing = makePage(1, "run", DOORS, "--narrative", locked, "--keep-going");
const badLine = makePage(2, "run", DOORS, "--narrative", file("bad.events", "1 ring\n2 knock\n"));

/**
 * The page of a run whose input stays open. The missed expectation tells that the lines were read.
 * @param {NodeJS.Signals | null} signal
 * @param {...string} options
 */
async function unfinishedRun(signal, ...options) {
  // A pipe could fill while other pages are being made.
  const path = file(`unfinished-${signal}.html`, "");
  const child = spawn(CPLUSC, ["run", DOORS, "--format", "html", ...options], {
    cwd: ROOT,
    stdio: ["pipe", openSync(path, "w"), "pipe"],
  });
  child.stderr?.once("data", () => signal && child.kill(signal));
  child.stdin?.write("7 ring\nexpect safe\n");
  await once(child, "close");
  return pathToFileURL(path).href;
}

const interrupted = unfinishedRun("SIGINT");
const timedOut = unfinishedRun(null, "--timeout", "3");

/** @param {import("./main.js").Test} test */
export function define(test) {
  test("the page opens on the totals and the findings, each a link to its moment", async (page) => {
    await page.goto(loans);
    assert.deepEqual(await inSight(page, "#headline span"), [
      "4 events",
      "2 forbidden",
      "1 void",
      "1 unmet",
    ]);
    assert.deepEqual(await inSight(page, "#rules li"), [
      "norm borrow: 1 void, 2 forbidden, 0 unmet",
      "norm return: 0 void, 0 forbidden, 1 unmet",
    ]);
    assert.match((await inSight(page, "#findings a"))[0], /^forbidden at 2 borrow\(ann,novel\) is/);
    await page.getByRole("link", { name: "unmet at 11" }).click();
    const moment = {
      event: "deadline of return(ann,atlas) (unmet)",
      time: "11",
      row: "norm return",
    };
    assert.deepEqual(await selection(page), moment);
    await page.reload();
    assert.deepEqual(await selection(page), moment);
  });

  test("a link leads to its cell even if the filter hides it", async (page) => {
    await page.goto(`${loans}#recalled`);
    await page.locator("#findings a").first().click();
    assert.equal((await selection(page))?.row, "norm borrow");
    assert.equal(await page.inputValue("#filter"), "recalled");
  });

  test("verdicts of norms stand beside their event, with the conditions that failed", async (page) => {
    await page.goto(loans);
    await page.locator(".heading", { hasText: "borrow(bob,atlas) (void, forbidden)" }).click();
    assert.equal(
      await shownText(page, "#details .notes"),
      "void borrow(bob,atlas) is void, as powBorrow(bob,atlas) is false " +
        "borrower(atlas)=none is false, with borrower(atlas)=ann " +
        "forbidden borrow(bob,atlas) is forbidden, as perBorrow(bob,atlas) is false " +
        "powBorrow(bob,atlas) is false",
    );
  });

  test("buttons and keys step from finding to finding", async (page) => {
    await page.goto(loans);
    assert(await page.isDisabled("#previous"));
    const times = [];
    while (await page.isEnabled("#next")) {
      await page.click("#next");
      times.push((await selection(page))?.time);
    }
    assert.deepEqual(times, ["2", "3", "3", "11"]);
    await page.press("#grid", "p");
    assert.equal(await shownText(page, "#position"), "3 of 4");
    await enter(page, "#goto", "4");
    await page.press("#grid", "n");
    assert.equal(await shownText(page, "#position"), "4 of 4");
  });

  test("a rule or a followed object narrows the steps", async (page) => {
    await page.goto(loans);
    await page.click("#rules >> text=norm return");
    await page.click("#next");
    assert.equal(await shownText(page, "#position"), "1 of 1");
    assert.equal((await selection(page))?.time, "11");
    await page.goto(`${loans}#&follow=atlas`);
    assert.equal(await shownText(page, "#findings-title"), "3 findings for atlas Show all");
    await page.click("#findings-title a");
    assert.equal(await shownText(page, "#findings-title"), "4 findings");
  });

  test("a long list of findings is turned page by page", async (page) => {
    await page.goto(many);
    assert.equal(await shownText(page, "#rules"), "monitor quiet: 120 violated");
    assert.equal(await shownText(page, "#other-rules"), "monitor shut: 0 violated");
    await page.click("#later");
    await page.click("#later");
    assert(await page.isHidden("#later"));
    await page.locator("#findings a").last().click();
    assert.equal(await shownText(page, "#position"), "120 of 120");
    assert.deepEqual(await selection(page), { event: "ring", time: "119", row: "monitor quiet" });
  });

  test("repairs, repairs not made, triggered actions and timers are told", async (page) => {
    await page.goto(alarm);
    assert.deepEqual(await allInGrid(page, ".heading"), [
      "initially",
      "open",
      "time passes",
      "shut (repair, for closes)",
      "jam with ring",
      "hush (timer)",
      "expectation missed: -opened does not hold",
    ]);
    await page.getByRole("link", { name: "monitor closes: no repair is executable" }).click();
    assert.deepEqual(await selection(page), {
      event: "time passes",
      time: "15",
      row: "monitor closes",
    });
    await page.click("#next");
    assert.match(
      await shownText(page, "#details .notes"),
      /alarm\.events:4 it is false: .*set at time 12 by open/,
    );
  });

  test("the answers to why and which are at their time", async (page) => {
    await page.goto(loans);
    await enter(page, "#goto", "4");
    assert.equal(
      await shownText(page, "#details .notes"),
      "answered which borrower(B)=M B M atlas ann novel ann",
    );
    await enter(page, "#goto", "20");
    assert.match(await shownText(page, "#details .notes"), /^answered why fined\(ann\) it is true/);
  });

  test("a run that stopped at a line says where and why", async (page) => {
    await page.goto(impossible);
    assert.match(
      (await inSight(page, "#stop"))[0],
      /^The run stopped at time 2: impossible event: open\(front\), at .*locked\.events:2$/,
    );
    await page.click("#findings a");
    assert.match(await shownText(page, "#details pre"), /nonexecutable open\(D\) if locked\(D\)/);
    await page.click("#stop a");
    assert.equal((await selection(page))?.event, "the run stopped");
    await page.goto(badLine);
    assert.match(await shownText(page, "#stop"), /^The run stopped at time .*bad\.events:2.*knock/);
    await page.goto(keptGoing);
    assert.equal(await shownText(page, "#headline"), "3 events 1 failed");
    assert(await page.isHidden("#stop"));
  });

  test("so does one that a signal or --timeout ended", async (page) => {
    await page.goto(await interrupted);
    assert.deepEqual(await inSight(page, "#stop"), [
      "The run stopped at time 7: it was interrupted by SIGINT",
    ]);
    await page.goto(await timedOut);
    assert.match(
      await shownText(page, "#stop"),
      /^The run stopped at time \d: the time limit was reached/,
    );
  });

  test("--only and --show choose the columns and rows, but not the totals", async (page) => {
    await page.goto(onlyViolations);
    assert.equal(await shownText(page, "#headline"), "4 events 2 forbidden 1 void 1 unmet");
    assert.deepEqual(await allInGrid(page, ".label"), ["norm borrow", "norm return"]);
    assert.deepEqual((await allInGrid(page, ".heading")).slice(1), [
      "borrow(ann,novel) (forbidden)",
      "borrow(bob,atlas) (void, forbidden)",
      "deadline of return(ann,atlas) (unmet)",
    ]);
    await page.goto(`${onlyChanges}#&at=1&row=3`);
    assert.deepEqual((await allInGrid(page, ".label")).slice(3), ["fined(ann)", "fined(bob)"]);
    assert.equal(await shownText(page, "#details .value"), "fined(ann) has its initial value");
  });
}
