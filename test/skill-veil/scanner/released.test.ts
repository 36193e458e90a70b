import assert from "node:assert/strict";
import { releases } from "../released/project";

for (const release of releases)
  describe(`a project that release ${release.version} wrote, scanned again`, () => {
    for (const options of [[], ["--scan"]])
      it(`has every entry in force, ${options.length > 0 ? "with" : "without"} --scan`, () => {
        const folder = release.project();
        const unknown = release.assertEveryEntryInForce(folder, ...options);
        // Only a script without an extension and a notebook get rules that they did not.
        assert.deepEqual(
          unknown.filter((each) => !/(install|\.ipynb) /.test(each)),
          [],
        );
        if (unknown.length === 0) assert.equal(folder.run(["findings", "--fail-on", "high"]).status, 0);
      });
  });
