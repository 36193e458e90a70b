#!/usr/bin/env node
// Stands in for skill-veil. It records its arguments, and does what scanner-plan.json beside it says.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const beside = (name) => new URL(name, import.meta.url);
const { report, complaint = "", status = 0, hang } = JSON.parse(readFileSync(beside("scanner-plan.json"), "utf8"));

appendFileSync(beside("scanner-calls.jsonl"), `${JSON.stringify({ args, folder: process.cwd(), pid: process.pid })}\n`);
if (report !== undefined) writeFileSync(args[args.indexOf("--output") + 1], report);
process.stderr.write(complaint);
process.exitCode = status;
if (hang) setTimeout(() => {}, 60_000);
