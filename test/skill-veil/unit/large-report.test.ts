import assert from "node:assert/strict";
import { createSnapshot } from "../../../server/src/analysis";
import { nodeHost } from "../../../server/src/host/node";
import { localPath } from "../../../server/src/host/paths";
import { projectAt, whereIs } from "../../../server/src/skill-veil";
import { Folder } from "../../support/folder";
import { finding, reportFile, target } from "../../support/samples";

describe("a report that is too large to be read at once", () => {
  // Characters of three bytes fall on the edges of pages.
  const targets = Array.from({ length: 60 }, (_, index) =>
    target(`./s${index}/SKILL.md`, [
      finding(`./s${index}/SKILL.md`, { match_value: `${index}${"€".repeat(100_001)}` }),
    ]),
  );

  function read(answersInPart: boolean) {
    const folder = new Folder({ [reportFile]: JSON.stringify(targets) });
    const snapshot = createSnapshot(nodeHost, [localPath(folder.root)]);
    snapshot.answersInPart = answersInPart;
    return { folder, snapshot, ...projectAt(snapshot, localPath(folder.root)).evidence };
  }

  it("is read in pages by a command, and gives every finding whole", () => {
    const { findings, scans } = read(false);
    assert.notEqual(typeof scans[0].report.file.text, "string");
    assert.deepEqual(
      findings.map(({ finding }) => finding.matchValue),
      targets.map(({ findings }) => findings[0].match_value),
    );
  });

  it("gives a finding's place in a server, even after the file has changed", () => {
    const { folder, snapshot, findings } = read(true);
    folder.write(reportFile, "[");
    const { file, span } = whereIs(findings.at(-1), snapshot);
    assert.equal(file.text.slice(span.start, span.end), JSON.stringify(findings.at(-1).finding.ruleId));
  });
});
