// The least that any checker must do, on one thread: read, parse and hash.
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");

if (process.argv[2] === "predicates") {
  let right = 0;
  for (const name of readdirSync(".", { recursive: true }).filter((each) => each.endsWith(".json"))) {
    for (const machine of Object.values(JSON.parse(read(name)))) {
      for (const { predicate, sha512 } of machine["gathered-predicates"]) right += hash("sha512", predicate) === sha512;
    }
  }
  console.log(`${right} predicates`);
} else {
  const { parse } = await import("yaml");
  const start = performance.now();
  const findings = JSON.parse(read("artifacts/current.json")).flatMap((target) => target.findings);
  const { entries } = JSON.parse(read(".skill-veil/baseline.json"));
  parse(read(".skill-veil/waivers.yaml"));
  const prints = findings.map((each) =>
    hash("sha256", `${each.rule_id}\0${each.artifact_path}\0${each.match_value.toLowerCase()}\0${each.matched_on}`),
  );
  if (prints.at(-1) === entries.at(-1).fingerprint) console.log(performance.now() - start);
}
