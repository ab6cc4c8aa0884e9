// Starts Chromium, and makes pages with the program.
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CPLUSC = process.env.CPLUSC ?? join(ROOT, "build/cplusc");

const folder = mkdtempSync(join(tmpdir(), "cplusc-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let pageCount = 0;

export function launchBrowser() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found().trim(),
    args: ["--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
}

/**
 * Writes a temporary file, and returns its path.
 * @param {string} name
 * @param {string} text
 */
export function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/**
 * Runs cplusc in the repository with `--format html`, and returns the address of its page.
 * @param {number} status The exit code that it must have.
 * @param {...string} args
 */
export function makePage(status, ...args) {
  const path = join(folder, `page-${++pageCount}.html`);
  const output = openSync(path, "w");
  const result = spawnSync(CPLUSC, [...args, "--format", "html"], {
    cwd: ROOT,
    stdio: ["ignore", output, "pipe"],
  });
  closeSync(output);
  if (result.status !== status) {
    throw new Error(
      `exit ${result.status} from ${args.join(" ")}\n${result.error ?? result.stderr}`,
    );
  }
  return pathToFileURL(path).href;
}

export function makeTable4() {
  const protocol = "specs/resource-sharing";
  return makePage(
    0,
    ...["run", `${protocol}/dynamic.cp`, "--narrative", `${protocol}/table4.events`],
    ...["--monitor", `${protocol}/deadlines.monitors`],
  );
}
