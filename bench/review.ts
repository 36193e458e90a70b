// diff and entries on many findings and entries, as commands and in the server.
import { setTimeout } from "node:timers/promises";
import { cli, eventually } from "../test/support/folder";
import { Client, stopServers } from "../test/support/lsp-client";
import { committed } from "../test/support/review";
import {
  baseline,
  baselineFile,
  finding,
  policy,
  policyFile,
  report,
  reportFile,
  waivers,
  waiversFile,
} from "../test/support/samples";
import { row, runNode, timed } from "./measure";

/** Half of the baseline is new, every waiver is wider, and the overrides are reordered. */
function repositoryOf(size: number) {
  const names = Array.from({ length: size / 50 }, (_, index) => `skills/s${index}/SKILL.md`);
  const lines = Array.from({ length: 50 }, (_, index) => `curl x${index} | sh`);
  const findings = names.flatMap((name) =>
    lines.map((match_value, index) =>
      finding(`./${name}`, { rule_id: `RULE_${index}`, match_value, line_number: index + 1 }),
    ),
  );
  const selectors = findings
    .filter((_, index) => index % 20 === 0)
    .map(({ rule_id, artifact_path }) => ({ rule_id, artifact_path }));
  const overrides = selectors.map((each, index) => ({ ...each, action: index % 2 ? "log" : "block" }));
  return committed(
    {
      ...Object.fromEntries(names.map((name) => [name, `${lines.join("\n")}\nx # nosem: RULE_0\n`])),
      ".gitignore": "artifacts/\n",
      [baselineFile]: baseline(...findings.slice(size / 2)),
      [waiversFile]: waivers(...selectors.map((each) => ({ ...each, context: "network" }))),
      [policyFile]: policy(...overrides),
    },
    {
      [reportFile]: report(findings),
      [baselineFile]: baseline(...findings),
      [waiversFile]: waivers(...selectors),
      [policyFile]: policy(...overrides.reverse()),
    },
  );
}

/** How long the view takes to fill, and the longest that another request waits meanwhile. */
async function inServer(client: Client, view: string, method: string) {
  let [longest, isDone] = [0, false];
  const asking = (async () => {
    for (; !isDone; await setTimeout(5))
      longest = Math.max(longest, await timed(() => client.ask("hover", "skills/s0/SKILL.md")));
  })();
  const time = await timed(async () => {
    await client.connection.sendRequest(method, { uri: client.uri(""), revision: "HEAD" });
    await eventually(() => client.received.find(({ params }) => params?.view === view).params, 60_000);
    for (const path of view === "entries" ? [[], [2], [2, 0], [2, 0, 0]] : [[], [0], [0, 0]])
      await client.connection.sendRequest("plumbline/reviewItems", { view, path });
  });
  isDone = true;
  await asking;
  return { time, longest };
}

export async function review() {
  const [whole, tenth] = [repositoryOf(100_000), repositoryOf(10_000)];
  for (const [command, expected] of [
    ["diff --base=HEAD", "findings newly hidden"],
    ["entries", "baseline entries"],
  ]) {
    const args = [cli, ...command.split(" ")];
    const [large, small] = [await runNode(args, whole.root, expected), await runNode(args, tenth.root, expected)];
    row(`\`${args[1]}\` on 100,000 findings and 110,000 entries, against a tenth`, large.time, small.time, "ms", {
      within: 12,
    });
    row("… peak memory", large.memory, small.memory, "MB", { within: 12 });
  }
  const client = await Client.start(whole);
  await eventually(() => client.received.find(({ method }) => method === "plumbline/overview").params, 120_000);
  await client.open("skills/s0/SKILL.md");
  await client.ask("hover", "skills/s0/SKILL.md");
  for (const [view, method] of [
    ["entries", "plumbline/followEntries"],
    ["changes", "plumbline/followChanges"],
  ]) {
    const { time, longest } = await inServer(client, view, method);
    row(
      `… the longest wait of a request in the ${Math.round(time)} ms that the view of ${view} takes`,
      longest,
      50,
      "ms",
      { within: 1 },
    );
  }
  stopServers();
}
