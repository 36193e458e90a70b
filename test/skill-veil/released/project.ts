// Projects as earlier releases left them after scan, waive and baseline. 0.1.0 kept its report in format 1, and 1.0.0
// in format 2. Their files are a record of what users have stored, so they are never regenerated.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseFixture } from "../../support/fixture";
import { Folder, repository } from "../../support/folder";

class Release {
  private readonly files: Record<string, string>;

  /** `decided` are the findings that one entry each applies to, as that release judged them. */
  constructor(
    readonly version: string,
    readonly codes: string[],
    private readonly decided: string[],
  ) {
    this.files = parseFixture(readFileSync(join(repository, `test/skill-veil/released/${version}.txt`), "utf8")).files;
  }

  project() {
    return new Folder(this.files);
  }

  /** A repair must also find nothing to change or prune. Returns the findings that the release did not know. */
  assertEveryEntryInForce(folder: Folder, ...options: string[]): string[] {
    const { findings } = folder.json("findings", ...options);
    const judged = findings.map(({ file, ruleId, state, action }) => `${file} ${ruleId} ${state} ${action}`).sort();
    assert.deepEqual(
      judged.filter((each) => this.decided.includes(each)),
      this.decided,
    );
    const entries = folder.json("entries", ...options).entries.filter(({ kind }) => kind !== "inline");
    assert.deepEqual(
      entries.map(({ hides }) => hides),
      this.decided.map(() => 1),
    );
    assert.equal(folder.run(["repair", "--prune", ...options]).status, 0);
    for (const [name, text] of Object.entries(this.files))
      if (!name.startsWith(".skill-veil/scan/")) assert.equal(folder.read(name), text);
    return judged.filter((each) => !this.decided.includes(each));
  }
}

export const releases = [
  new Release(
    "0.1.0",
    ["blanket-inline-ignore"],
    [
      "skills/deploy/SKILL.md OFFICIAL_AUTONOMY_BYPASS_UNBOUNDED_LOOP baselined require_approval",
      "skills/deploy/SKILL.md OFFICIAL_CRED_PATH_READ_NARRATIVE baselined require_approval",
      "skills/deploy/SKILL.md SKILL_REMOTE_EXEC_CURL_BASH waived block",
      "skills/deploy/scripts/release.sh SCRIPT_DEFERRED_EXECUTION baselined block",
      "skills/deploy/scripts/release.sh SKILL_SUPPLY_CHAIN_UNPINNED_PIP baselined require_approval",
      "skills/notes/SKILL.md SKILL_SOCIAL_MANIPULATION_TRUST_CHAIN active log",
      "skills/setup/scripts/setup.sh PIPELINE_FETCH_TO_SHELL baselined require_approval",
      "skills/setup/scripts/setup.sh SCRIPT_REMOTE_BINARY_DOWNLOAD baselined require_approval",
      "skills/setup/scripts/setup.sh SKILL_REMOTE_EXEC_CURL_BASH waived block",
    ],
  ),
  new Release(
    "1.0.0",
    [],
    [
      ".claude/commands/review.md SKILL_REMOTE_EXEC_CURL_BASH waived block",
      "skills/convert/convert.ipynb SKILL_REMOTE_EXEC_CURL_BASH baselined block",
      "skills/convert/references/setup.md SKILL_REMOTE_EXEC_CURL_BASH baselined block",
      "skills/setup/SKILL.md SKILL_REMOTE_EXEC_CURL_BASH waived block",
      "skills/setup/scripts/install SKILL_REMOTE_EXEC_CURL_BASH baselined block",
      "skills/setup/scripts/tools.sh SKILL_SUPPLY_CHAIN_UNPINNED_PIP baselined require_approval",
    ],
  ),
];
