#!/usr/bin/env node
// Records its arguments and runs the real skill-veil, unless scanner-plan.json beside it asks for a failure.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const beside = (name) => new URL(name, import.meta.url);
const planFile = beside("scanner-plan.json");
// The plan is read first, so that a test which has seen the call may remove it.
const plan = args[0] === "scan" && existsSync(planFile) && JSON.parse(readFileSync(planFile, "utf8"));
if (args[0] === "scan")
  appendFileSync(
    beside("scanner-calls.jsonl"),
    `${JSON.stringify({ args, folder: process.cwd(), pid: process.pid })}\n`,
  );
if (!plan) process.exit(spawnSync("skill-veil", args, { stdio: "inherit" }).status ?? 127);

const { report, complaint = "", status = 0, hang } = plan;
if (report !== undefined) writeFileSync(args[args.indexOf("--output") + 1], report);
process.stderr.write(complaint);
process.exitCode = status;
if (hang) setTimeout(() => {}, 60_000);
