// Keeps the browser's address and the page in step, in both directions.
import { readAddress, writeAddress } from "./address.js";

/** @import { Address } from "./address.js" */

/**
 * @callback Navigate
 * @param {Address} address
 * @param {boolean} [replaces] The step is too small for the Back button, as a typed letter is.
 * @returns {void}
 */

/**
 * @param {(address: Address) => void} show
 * @returns {Navigate}
 */
export function trackLocation(show) {
  // Setting `location.hash` would move the focus whenever a filter is spelt like an element's id.
  /** @type {Navigate} */
  const navigate = (address, replaces) => {
    const hash = writeAddress(address);
    show(address);
    if (replaces || hash === location.hash) history.replaceState(null, "", hash);
    else history.pushState(null, "", hash);
  };
  addEventListener("hashchange", () => show(readAddress(location.hash)));
  // A link must lead to its moment even if the address is already that.
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(readAddress(anchor.hash));
  });
  return navigate;
}
