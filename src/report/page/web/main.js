// Reads the page's data, and shows what its address asks for.
import { readAddress } from "./address.js";
import { checkPage } from "./check.js";
import { byId } from "./dom.js";
import { trackLocation } from "./location.js";
import { runPage } from "./run.js";

/** @param {string} name */
function readData(name) {
  return [...document.querySelectorAll(`.${name}-data`)].map((script) =>
    JSON.parse(script.textContent ?? ""),
  );
}

function start() {
  const [run] = readData("run");
  const [totals] = readData("totals");
  const results = readData("result");
  document.body.className = run ? "of-run" : "of-check";
  byId("title").textContent = document.title;
  const navigate = trackLocation((address) => show(address));
  const show = run ? runPage(run, totals.summary, navigate) : checkPage(results, navigate);
  show(readAddress(location.hash));
}

start();
