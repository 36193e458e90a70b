#!/usr/bin/env node
// Records its arguments and runs the real skill-veil, unless scanner-plan.json beside it asks for a failure.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const beside = (name) => new URL(name, import.meta.url);
if (args[0] === "scan")
  appendFileSync(
    beside("scanner-calls.jsonl"),
    `${JSON.stringify({ args, folder: process.cwd(), pid: process.pid })}\n`,
  );
if (args[0] !== "scan" || !existsSync(beside("scanner-plan.json")))
  process.exit(spawnSync("skill-veil", args, { stdio: "inherit" }).status ?? 127);

const { report, complaint = "", status = 0, hang } = JSON.parse(readFileSync(beside("scanner-plan.json"), "utf8"));
if (report !== undefined) writeFileSync(args[args.indexOf("--output") + 1], report);
process.stderr.write(complaint);
process.exitCode = status;
if (hang) setTimeout(() => {}, 60_000);
