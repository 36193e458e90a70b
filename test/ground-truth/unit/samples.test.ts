import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020";
import addFormats from "ajv-formats";
import fc from "fast-check";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { callPathsOf } from "../../../server/src/ground-truth";
import { sampleOutline } from "../../../server/src/ground-truth/outline";
import { occurrencesAt, renameSymbol } from "../../../server/src/ground-truth/symbols";
import { claimed, id, sampleOf } from "../../support/call-graphs";
import { readFile, source, Workspace } from "../../support/fixture";
import { mutationsOf, pathsIn } from "../../support/mutations";
import { json, sample, sampleTarget, shared } from "../../support/samples";

const name = "ground-truth.json";
const open = (value) => new Workspace({ [name]: json(value) });
const withTarget = (expected, more = {}) => open(sample({ targets: [sampleTarget("lookup", expected)], ...more }));
const gate = (requestedStatus, expectedDecision, more = {}) => ({
  vulnId: "CVE-2022-3602",
  targetSymbol: "sym:java:lookup",
  requestedStatus,
  expectedDecision,
  ...more,
});
const nowhere = { bucket: "unreachable", reachable: false, path: null, pathLength: null };

describe("the ground truth schema", () => {
  it("accepts and rejects exactly what upstream's does", function () {
    const upstream = JSON.parse(readFileSync(shared(this, "formats/ground-truth.schema.json"), "utf8"));
    const oracle = addFormats(new (/2020/.test(upstream.$schema) ? Ajv2020 : Ajv)({ strict: false })).compile(upstream);
    const verdicts = { true: 0, false: 0 };
    const agree = (value) => {
      const accepted = readFile(source(json(value)), "ground-truth")["violations"].length === 0;
      assert.equal(accepted, oracle(value), json(value));
      verdicts[`${accepted}`]++;
    };
    const words = [...new Set(json(upstream).match(/"[\w-]{1,20}"/g))].map((word) => JSON.parse(word));
    const { every, random } = mutationsOf(sample(), words);
    for (const value of every()) agree(value);
    fc.assert(fc.property(random, agree), { seed: 3, numRuns: 1000 });
    assert.ok(verdicts.true > 1000 && verdicts.false > 1000);
  });

  it("names the allowed values, on the exact value", () => {
    const workspace = withTarget({ latticeState: "cr" });
    const [diagnostic, ...others] = workspace.diagnostics(name);
    assert.deepEqual(
      [diagnostic.message, others],
      ['"latticeState" must be one of U, SR, SU, RO, RU, CR, CU or X, not "cr".', []],
    );
    assert.equal(workspace.files[name].slice(diagnostic.span().start, diagnostic.span().end), '"cr"');
    assert.equal(diagnostic.fixes()[0].title, 'Change to "CR"');
  });

  it("explains every field on hover", () => {
    const workspace = open(sample());
    const keys = new Set(
      pathsIn(sample())
        .map((path) => path.at(-1))
        .filter((key) => typeof key === "string"),
    );
    for (const key of keys)
      assert.ok(workspace.hover(name, workspace.files[name].indexOf(`"${key}":`) + 1)?.markdown.length > 10, key);
  });
});

describe("upstream's samples, rebuilt", () => {
  const through = (target) => ({
    pathLength: 4,
    path: ["sym:java:main", "sym:java:a", "sym:java:b", `sym:java:${target}`],
  });
  const levels = (workspace) => workspace.diagnostics(name).map(({ severity, code }) => `${severity} ${code}`);

  it("log4j is clean", () => {
    const targets = [
      sampleTarget("JndiLookup.lookup", {
        latticeState: "CR",
        bucket: "runtime",
        confidence: 0.98,
        ...through("JndiLookup.lookup"),
      }),
      sampleTarget("JndiManager.lookup", { latticeState: "CU", confidence: 0.92, ...nowhere }),
      sampleTarget("ScriptLookup.lookup", { latticeState: "SU", confidence: 0.85, ...nowhere }),
    ];
    assert.deepEqual(
      levels(open(sample({ targets, expectedUncertainty: undefined, expectedGateDecisions: undefined }))),
      [],
    );
  });

  it("the stripped ELF has only its null verdict as an error", () => {
    const targets = [
      sampleTarget("lookup", { confidence: 0.85, ...through("lookup") }),
      sampleTarget("sub_401000", {
        ...nowhere,
        latticeState: "U",
        bucket: "unknown",
        reachable: null,
        confidence: 0.4,
      }),
    ];
    const expectedUncertainty = { states: [{ code: "U1", entropy: 0.35 }], aggregateTier: "T2", riskScore: 0.25 };
    const expectedGateDecisions = [
      gate("not_affected", "block", { expectedBlockedBy: "LatticeState" }),
      gate("affected", "warn"),
    ];
    assert.deepEqual(levels(open(sample({ targets, expectedUncertainty, expectedGateDecisions }))), [
      "error schema-violation",
      "hint unexpected-bucket",
      "hint unexpected-tier",
    ]);
  });
});

describe("one mistake gives one diagnostic", () => {
  const text = json(sample());
  const mistakes = [
    ['"reachable": true', '"reachable": false', "contradictory-verdict"],
    ['"reachable": true', '"reachable": "true"', "schema-violation"],
    ['"SR"', '"CU"', "contradictory-verdict"],
    ['"direct"', '"unreachable"', "contradictory-verdict"],
    ['"targets"', '"tagrets"', "schema-violation"],
    ['"entryPoints"', '"entrypoints"', "schema-violation"],
    ['"symbolId": "sym:java:lookup"', '"symbolId": "lookup"', "schema-violation"],
    ['"symbolId": "sym:java:lookup"', '"symbolId": "sym:java:lokup"', "unknown-target-symbol"],
    ['"pathLength"', '"pathLenght"', "unknown-property"],
    ['"display"', '"notes"', ""],
    ['"confidence": 0.8,', '"confidence": 0.8', "syntax-error"],
    ["CVE-2021-44228", "RUSTSEC-2021-0001", ""],
    ["CVE-2021-44228", "GHSA-jfh8-c2jp", "malformed-vuln-id"],
    ["pkg:maven/org.example/shop", "pkg:deb/openssl", "invalid-purl"],
    ["pkg:maven/org.example/shop", "pkg:npm/%40scope/name", ""],
    ["maven/org.example/shop@1.0.0", "golang/github.com/a/b@v2", ""],
    ["shop@1.0.0", "shop@1?a=1&a=2", "invalid-purl"],
    ["shop@1.0.0", "shop@1?Arch=1", "invalid-purl"],
    [',\n          "sym:java:lookup"', "", "path-endpoint-mismatch"],
    ["2029-12-31T00:00:00Z", "2029-12-31", "schema-violation"],
  ];
  for (const [good, bad, codes] of mistakes) {
    it(`${bad}: ${codes || "nothing"}`, () =>
      assert.equal(new Workspace({ [name]: text.replace(good, bad) }).codes().sort().join(), codes));
  }
});

describe("every ordinary mistake has a fix", () => {
  const text = json(sample());
  const mistaken = (good: string | RegExp, bad: string) => new Workspace({ [name]: text.replace(good, bad) });
  const cured = (workspace: Workspace, code?: string) =>
    workspace.fixes(name, code).map((fix) => {
      const after = workspace.after(fix.edit());
      assert.deepEqual(after.codes(), [], fix.title);
      return JSON.parse(after.files[name]);
    });

  for (const [good, bad] of [
    ['"confidence": 0.8,', '"confidence": 0.8'],
    ['"Called by main"', '"Called by main",'],
    ['"expectedGateDecisions"', '"gateDecisions"'],
    ['"schema": "ground-truth-v1",', ""],
  ]) {
    it(`${JSON.stringify(bad || `no ${good}`)} is undone`, () =>
      assert.deepEqual(cured(mistaken(good, bad))[0], sample()));
  }

  it("a changed state has each coherent reading", () =>
    assert.deepEqual(
      cured(mistaken('"SR"', '"CU"')).map(
        ({ targets: [{ expected }] }) => `${expected.latticeState} ${expected.bucket} ${expected.pathLength}`,
      ),
      ["SR direct 2", "RO runtime 2", "CR runtime 2", "CU unreachable null"],
    ));

  it("no change of one verdict field is left without a cure", () => {
    const values = {
      latticeState: ["U", "SR", "SU", "RO", "RU", "CR", "CU", "X"],
      bucket: ["unknown", "direct", "runtime", "unreachable", "entrypoint"],
      reachable: [true, false],
    };
    for (const chain of ["b", "main>b", "main>a>b"])
      for (const [key, options] of Object.entries(values))
        for (const value of options) {
          const workspace = new Workspace({ [name]: sampleOf([claimed(chain, { [key]: value })]) });
          assert.equal(cured(workspace).length > 0, workspace.codes().length > 0, `${chain} ${value}`);
        }
  });

  it("a gate on an unknown symbol gets a declared target, or declares its own", () => {
    const targets = [claimed("main>a"), claimed("main>lookup")];
    const workspace = open(
      sample({ targets, expectedGateDecisions: [gate("fixed", "allow", { targetSymbol: id("find") })] }),
    );
    assert.deepEqual(
      cured(workspace).map((value) => [value.expectedGateDecisions[0].targetSymbol, value.targets.length]),
      [
        [id("a"), 2],
        [id("lookup"), 2],
        [id("find"), 3],
      ],
    );
  });

  it("an unreachable target on another's path takes the beginning of that path", () => {
    const workspace = new Workspace({ [name]: sampleOf([claimed("a"), claimed("main>a>b")]) });
    assert.deepEqual(cured(workspace, "unreachable-on-path")[0].targets[0], {
      ...claimed("main>a"),
      reasoning: "Written for SU: Called by main",
    });
  });
});

describe("the gate tables", () => {
  const lenient = (latticeState, aggregateTier, status, decision) =>
    withTarget(
      { latticeState, ...(/^[SCR]U/.test(latticeState) ? nowhere : {}) },
      { expectedUncertainty: { aggregateTier }, expectedGateDecisions: [gate(status, decision)] },
    )
      .codes()
      .includes("gate-too-lenient");
  const rows =
    "CU T4 not_affected allow|CU T3 not_affected allow|CU T2 not_affected warn|CU T1 not_affected block|SU T4 not_affected warn|RU T4 not_affected warn|U T4 not_affected block|X T4 not_affected block|SR T2 affected allow|SR T1 affected warn|CU T4 affected warn|X T1 fixed allow";
  for (const [state, tier, status, least] of rows.split("|").map((row) => row.split(" "))) {
    it(`${status} with ${state} and ${tier} is at least ${least}`, () => {
      const decisions = ["allow", "warn", "block"];
      assert.deepEqual(
        decisions.map((decision) => lenient(state, tier, status, decision)),
        decisions.map((_, index) => index < decisions.indexOf(least)),
      );
    });
  }

  it("show on hover, with their reasons", () => {
    const workspace = open(sample());
    assert.match(
      workspace.hover(name, workspace.files[name].indexOf('"block"') + 1).markdown,
      /give \*\*block\*\*[^]*The target is SR\. Statically reachable[^]*The sample is T3\. \| allow/,
    );
  });
});

describe("symbols", () => {
  const workspace = open(
    sample({ expectedGateDecisions: [gate("fixed", "allow", { expectedReason: "sym:java:lookup" })] }),
  );
  const subject = workspace.subject(name) as never;
  const offset = workspace.files[name].indexOf("sym:java:lookup", workspace.files[name].indexOf("targetSymbol"));

  it("have a declaration and references", () =>
    assert.deepEqual(
      occurrencesAt(subject, offset).map(({ declares }) => declares),
      [true, false, false],
    ));

  it("are renamed everywhere but in prose", () => {
    const renamed = workspace.after(renameSymbol(subject, offset, 'sym:java:"new"'));
    assert.deepEqual([renamed.codes(), renamed.files[name].match(/sym:java:lookup/g).length], [[], 1]);
  });

  it("are not renamed to a taken or malformed id", () => {
    for (const id of ["sym:java:main", "lookup", ""]) assert.ok("refusal" in renameSymbol(subject, offset, id), id);
  });

  it("are not renamed onto a symbol that is only on a path", () => {
    const inner = new Workspace({ [name]: sampleOf([claimed("main>a>b>c")]) });
    const rename = (from, to) => renameSymbol(inner.subject(name), inner.files[name].indexOf(id(from)), id(to));
    for (const [from, to] of ["ab", "ac", "ca"]) assert.ok("refusal" in rename(from, to), from + to);
  });

  it("are in an outline that has every key", () => {
    const count = (items) => items.reduce((sum, { children }) => sum + 1 + count(children), 0);
    const outline = sampleOutline(subject);
    assert.equal(count(outline), pathsIn(JSON.parse(workspace.files[name])).filter(({ length }) => length > 0).length);
    assert.deepEqual(
      outline.map((item) => item.name),
      Object.keys(sample()),
    );
    assert.deepEqual(
      [outline[1].detail, outline[4].children[0].children[3].children[0].detail],
      ["sample:java:shop:001", "SR"],
    );
  });

  it("are in the outline and the graph", () => {
    assert.deepEqual(
      sampleOutline(subject).flatMap(({ kind, children }) => (kind === "group" ? children[0].name : [])),
      ["sym:java:lookup", "sym:java:main", "CVE-2022-3602"],
    );
    const { nodes, edges } = callPathsOf(subject, workspace.snapshot);
    assert.deepEqual(
      nodes.map(({ label, phase, target }) => [label, phase ?? target.stateName]),
      [
        ["lookup()", "Statically reachable"],
        ["main()", "main"],
      ],
    );
    assert.deepEqual(edges, [{ from: "sym:java:main", to: "sym:java:lookup", targets: ["sym:java:lookup"] }]);
  });
});
