// Writes the examples to disk once, so that tests can drop them as a user would.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const EXAMPLES = inCheckout("target/examples");
export const ARCHIVES = inCheckout("crates/core/tests/archives");

/** Runs the built command and gives what it printed. */
export function actionscope(...args) {
  const binary = process.env.ACTIONSCOPE_BINARY ?? inCheckout("target/release/actionscope");
  return execFileSync(binary, args, { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "pipe"] });
}

export default function writeExamples() {
  rmSync(EXAMPLES, { recursive: true, force: true });
  actionscope("examples", EXAMPLES);
}
