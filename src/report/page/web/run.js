// The page of `cplusc run`.
import { Explorer } from "./explorer.js";
import { Findings } from "./findings.js";
import { Timeline } from "./timeline.js";
import { showHeadline, showRules, showStop } from "./totals.js";

/** @import { Address } from "./address.js" */
/** @import { Navigate } from "./location.js" */
/** @import { TimelineData, Totals } from "./types.js" */

/**
 * @param {TimelineData} data
 * @param {Totals} totals
 * @param {Navigate} navigate
 * @returns {(address: Address) => void}
 */
export function runPage(data, totals, navigate) {
  const timeline = new Timeline(data);
  const explorer = new Explorer(navigate);
  const findings = new Findings(timeline, navigate);
  showHeadline(timeline, totals);
  return (address) => {
    showStop(timeline, address);
    showRules(timeline, totals, address);
    findings.show(address, explorer.show(timeline, address).followed);
  };
}
