import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Folder } from "../../support/folder";
import { needs } from "../../support/needs";
import { workflowText } from "../../support/workflow";

const name = ".github/workflows/skills.yml";
const linters = {
  actionlint: { options: [], flawed: workflowText.replace("steps.cache.", "steps.none.") },
  zizmor: { options: ["--offline"], flawed: workflowText.replace(", persist-credentials: false", "") },
};

describe("the documented workflow", () => {
  for (const [linter, { options, flawed }] of Object.entries(linters))
    it(`passes ${linter}, which a flawed copy does not`, function () {
      needs(this, linter);
      const lint = (text: string) =>
        spawnSync(linter, [...options, name], { cwd: new Folder({ [name]: text }).root, encoding: "utf8" });
      const { status, stdout, stderr } = lint(workflowText);
      assert.equal(status, 0, stdout + stderr);
      assert.notEqual(lint(flawed).status, 0);
    });
});
