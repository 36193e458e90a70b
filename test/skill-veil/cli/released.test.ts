import assert from "node:assert/strict";
import { keptReport } from "../../../server/src/skill-veil";
import { releases } from "../released/project";

for (const release of releases)
  describe(`a project that release ${release.version} wrote`, () => {
    it("has every entry in force, by the report that it kept", () =>
      assert.deepEqual(release.assertEveryEntryInForce(release.project(), "--report", keptReport), []));

    it("has no file that is now faulty", () => assert.deepEqual(release.project().codes(), release.codes));
  });
