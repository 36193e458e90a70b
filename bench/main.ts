// npm run bench [-- PART…]. See docs/performance.md.
import { cpus, totalmem } from "node:os";
import { corpus, shuffled } from "./command-line";
import { editing } from "./editing";
import { files } from "./files";
import { groundTruth } from "./ground-truth";
import { rounds } from "./measure";
import { peerPath } from "./servers";
import { predicates } from "./predicates";
import { replay } from "./replay";
import { review } from "./review";
import { manySkills, scanning } from "./scanning";
import { triage } from "./triage";
import { discovery, responsiveness, suppressions } from "./workspace";

const parts = {
  editing,
  files,
  groundTruth,
  corpus,
  shuffled,
  predicates,
  suppressions,
  responsiveness,
  triage,
  review,
  scanning,
  manySkills,
  replay,
  discovery,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);

async function main() {
  if (chosen.some((name) => !(name in parts))) throw new Error(`The parts are ${Object.keys(parts).join(", ")}.`);
  if (chosen.includes("editing") && !peerPath)
    throw new Error("Set CODE_SERVER or JSON_SERVER: see docs/performance.md.");
  console.log(
    `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}; medians of ${rounds} rounds\n`,
  );
  console.log("| Work | Plumbline | Compared with | Result | Goal |\n|---|--:|--:|--:|---|");
  for (const name of chosen) await parts[name]();
}

main().then(
  () => process.exit(),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
