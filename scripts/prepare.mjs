// Builds the command when npm installs it from git.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

// In a global install, npm skips the build tools that it otherwise installs first.
if (!existsSync("node_modules/esbuild")) {
  const { npm_config_global: global, npm_config_install_links: copies } = process.env;
  // npm would link the command to its temporary clone, and then delete that.
  if (global === "true" && copies !== "true") throw new Error("To install globally from git, add --install-links.");
  const args = ["ci", "--ignore-scripts", "--include=dev", "--global=false", "--location=project", "--prefix=."];
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: "inherit" });
}
await import("./build.mjs");
