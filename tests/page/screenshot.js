// Writes the manual's picture of Table 4 to the file that its argument names.
import { launchBrowser, makeTable4 } from "./browser.js";

const FILTER = "monitor sanctioned protocol(1 protocol(2 actual_sp holder best_candidate Assign";

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1750, height: 820 } });
await page.goto(`${makeTable4()}#${encodeURIComponent(FILTER)}`);
await page.getByTitle("sp3", { exact: true }).click();
await page.screenshot({ path: process.argv[2] });
await browser.close();
