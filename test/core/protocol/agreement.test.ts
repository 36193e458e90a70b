import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { rules } from "../../../server/src/analysis";
import { parseFixture } from "../../support/fixture";
import { eventually, Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import { assertValidSarif } from "../../support/sarif";

describe("the editor and every output format agree", () => {
  afterEach(stopServers);
  const levels = ["error", "warning", "info", "hint"];
  let folder: Folder;
  let expected;

  before(() => {
    const files = rules.flatMap(({ code, example }) => {
      const soon = new Date(Date.now() + 86_400_000).toISOString().replace(/\.\d+/, "");
      const own = Object.entries({
        "plumbline.json": "{}",
        ...parseFixture(example.replace("2030-01-08T00:00:00Z", soon)).files,
      });
      return own.map(([name, text]) => [`${code}/${name}`, text]);
    });
    folder = new Folder(Object.fromEntries(files));
    expected = folder.json("check");
  });

  const rowsOf = (describe) => expected.diagnostics.map(describe);

  it("on a folder in which every rule has something to report", () => {
    assert.deepEqual([...new Set(rowsOf(({ code }) => code))].sort(), rules.map(({ code }) => code).sort());
    assert.equal(expected.status, 1);
  });

  for (const [how, opened, spawning] of [
    ["closed", false, {}],
    ["open", true, {}],
    ["open over our extension's channel", true, "as in VS Code"],
  ]) {
    it(`in the server, with the files ${how}`, async () => {
      const client = await Client.start(folder, { spawning });
      const names = [...new Set<string>(rowsOf(({ file }) => file))];
      if (opened) for (const name of names) await client.open(name, readFileSync(folder.path(name), "utf8"));
      const published = () =>
        [...client.published].flatMap(([uri, { diagnostics }]) =>
          diagnostics
            .filter(({ source }) => source === "plumbline")
            .map(({ range: { start, end }, severity, code, message }) =>
              [
                uri,
                start.line + 1,
                start.character + 1,
                end.line + 1,
                end.character + 1,
                levels[severity - 1],
                code,
                message,
              ].join(),
            ),
        );
      const wanted = rowsOf(({ file, line, column, endLine, endColumn, severity, code, message }) =>
        // Someone who has just created a sample is offered the template, not an error.
        [
          client.uri(file),
          line,
          column,
          endLine,
          endColumn,
          opened && code === "empty-sample" ? "info" : severity,
          code,
          message,
        ].join(),
      );
      await eventually(() => assert.deepEqual(published().sort(), wanted.sort()));
    });
  }

  it("on a file that is named, or open, but excluded", async () => {
    const client = await Client.start({ "plumbline.json": '{"exclude": ["old/"]}', "old/ground-truth.json": "{" });
    await client.open("old/ground-truth.json");
    assert.deepEqual(
      [await client.checked("old/ground-truth.json"), client.folder.codes("old/ground-truth.json")],
      [[], []],
    );
  });

  it("in text", () => {
    const { stdout, status } = folder.run(["check", "--all"]);
    assert.deepEqual(
      stdout.match(/^\S+:\d+:\d+: .*/gm),
      rowsOf(
        ({ file, line, column, severity, code, message }) =>
          `${file}:${line}:${column}: ${severity} ${code}: ${message}`,
      ),
    );
    assert.equal(status, expected.status);
  });

  it("in SARIF", () => {
    const { stdout, status } = folder.run(["check", "--format", "sarif"]);
    const results = assertValidSarif(stdout).map(
      ({ ruleId, level, message, locations: [{ physicalLocation: at }] }) => [
        at.artifactLocation.uri,
        at.region.startLine,
        at.region.endColumn,
        level,
        ruleId,
        message.text,
      ],
    );
    assert.deepEqual(
      results,
      rowsOf(({ file, line, endColumn, severity, code, message }) => [
        file,
        line,
        endColumn,
        severity.replace(/info|hint/, "note"),
        code,
        message,
      ]),
    );
    assert.equal(status, expected.status);
  });

  it("in GitHub annotations", () => {
    const { stdout, status } = folder.run(["check", "--format", "github"]);
    const lines = rowsOf(
      ({ file, line, column, endLine, endColumn, severity, code, message }) =>
        `::${severity.replace(/info|hint/, "notice")} file=${file},line=${line},endLine=${endLine},col=${column},endColumn=${endColumn},title=${code}::${file}:${line}: ${code}: ${message}`,
    );
    assert.deepEqual([stdout.trim().split("\n").slice(0, -2), status], [lines, expected.status]);
    assert.match(stdout, /\nReports: .*current\.json .*\nChecked \d+ files: .*\n$/);
  });
});
