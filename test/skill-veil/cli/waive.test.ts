import assert from "node:assert/strict";
import { parse } from "yaml";
import { Folder } from "../../support/folder";
import { finding, json, report, reportFile, skillText, target, waivers, waiversFile } from "../../support/samples";

const [a, b] = ["./skills/a/SKILL.md", "./skills/b/SKILL.md"];
const all = [finding(a), finding(b), finding(a, { rule_id: "RULE_B" })];
const midnightIn = (days) => `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T00:00:00Z`;
const [nextWeek, later] = [midnightIn(7), "2099-01-01T00:00:00Z"];
const waiverOf = (artifact_path, expires_at, reason = "Old") => ({
  rule_id: "RULE_A",
  ...(artifact_path && { artifact_path }),
  reason,
  ...(expires_at && { expires_at }),
});

function waive(entries, command: string) {
  const files = { [a]: skillText, [b]: skillText, [reportFile]: report(all), [waiversFile]: waivers(...entries) };
  const folder = new Folder(files);
  const { status, stdout, stderr } = folder.run(["waive", ...command.split(" ")]);
  return { status, said: stdout + stderr, entries: parse(folder.read(waiversFile)).waivers };
}

describe("waive --expires", () => {
  it("takes a span of days", () => {
    const earliest = midnightIn(90);
    const { entries } = waive([], "--rule RULE_B --reason x --expires 90d");
    assert.ok([earliest, midnightIn(90)].includes(entries[0].expires_at), entries[0].expires_at);
  });

  for (const reason of ["", " --reason New"])
    it(`renews waivers a week before they expire, and keeps their reasons, ${reason ? "with" : "without"} --reason`, () => {
      const before = [waiverOf(a, nextWeek, "One"), waiverOf(b, nextWeek, "Other")];
      const { status, said, entries } = waive(before, `--rule RULE_A --expires 2099-01-01${reason}`);
      assert.deepEqual([status, entries], [0, [waiverOf(a, later, "One"), waiverOf(b, later, "Other")]]);
      assert.match(said, /^Renewed 2 waivers in .skill-veil\/waivers.yaml until 2099-01-01/m);
    });

  it("renews and waives in one run", () =>
    assert.deepEqual(waive([waiverOf(a, nextWeek)], "--rule RULE_A --expires 2099-01-01 --reason New").entries, [
      waiverOf(a, later),
      waiverOf(b, later, "New"),
    ]));

  it("shortens no waiver, and gives none an end", () => {
    const before = [waiverOf(a, later), waiverOf(b, undefined)];
    const { said, entries } = waive(before, "--rule RULE_A --expires 30d");
    assert.deepEqual(entries, before);
    assert.match(said, /Nothing to do: .* waived already/);
  });

  it("renews the narrowest waiver, and never makes two the same", () => {
    const before = [waiverOf(undefined, nextWeek), waiverOf(a, midnightIn(3)), waiverOf(a, nextWeek)];
    assert.deepEqual(waive(before, "--path skills/a --state waived --expires 2099-01-01").entries, [
      ...before.slice(0, 2),
      waiverOf(a, later),
    ]);
  });

  it("says what else a renewed waiver covers", () =>
    assert.match(
      waive([waiverOf(undefined, nextWeek)], "--path skills/b --expires 90d").said,
      /also covers 1 other finding/,
    ));
});

describe("waive --everywhere", () => {
  it("writes one waiver without a path", () => {
    const { said, entries } = waive([], "--rule rule_a --everywhere --reason Noise");
    assert.deepEqual(entries, [waiverOf(undefined, undefined, "Noise")]);
    assert.match(said, /Waived 2 findings with 1 waiver/);
  });

  it("does so also where every finding has a waiver for its file", () => {
    const before = [waiverOf(a, nextWeek), waiverOf(b, nextWeek)];
    assert.deepEqual(waive(before, "--rule RULE_A --everywhere --reason Noise --expires 2099-01-01").entries, [
      waiverOf(undefined, later, "Noise"),
      ...before,
    ]);
  });

  it("renews the one that there is, expired or not", () => {
    for (const end of [nextWeek, "2020-01-01T00:00:00Z"])
      assert.deepEqual(
        waive([waiverOf(undefined, end)], "--rule RULE_A --everywhere --reason Old --expires 2099-01-01").entries,
        [waiverOf(undefined, later)],
      );
  });
});

describe("waive refuses", () => {
  for (const [command, message] of [
    ["--everywhere --reason x", /which rule/],
    ["--rule RULE_A --everywhere --path skills/a --reason x", /cannot be used with/],
    ["--rule RULE_A", /--reason/],
    ["--rule RULE_A --expires 90d", /--reason for new waivers/],
    ["--rule RULE_A --reason x --expires 0d", /past/],
    ["--rule RULE_A --reason x --expires 90", /such as 90d/],
  ] as const)
    it(command, () => {
      const { status, said, entries } = waive([], command);
      assert.deepEqual([status, entries], [2, []]);
      assert.match(said, message);
    });
});

describe("baseline", () => {
  it("says how many blocking findings and malicious skills it has accepted, and lists the gravest first", () => {
    const blocking = ["X", "Y"].map((rule_id) => finding(b, { rule_id, recommended_action: "block" }));
    const targets = [target(a, [all[0]], { verdict: "suspicious" }), target(b, blocking, { verdict: "malicious" })];
    const folder = new Folder({ [a]: skillText, [b]: skillText, [reportFile]: json(targets) });
    const { stdout } = folder.run(["baseline", "--reason", "x"]);
    assert.match(
      stdout,
      /^skills\/b[^]*accepts 2 blocking findings, and findings of 1 malicious skill: skills\/b\.\n$/,
    );
  });
});
