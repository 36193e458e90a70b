// The parts that several rules' examples share.

export function sampleWith(lines: string): string {
  return `{ "schema": "ground-truth-v1", "generatedAt": "2030-01-01T00:00:00Z", "generator": { "name": "manual", "version": "1" },
  "entryPoints": [{ "symbolId": "sym:java:main", "phase": "main", "source": "main" }],${lines}
  "sampleId": "sample:java:shop:001" }`;
}

/** A sample whose one target has these lines in `expected`. */
export function targetWith(expected: string, after = ""): string {
  return `\n--- ground-truth.json\n${sampleWith(`
  "targets": [{ "symbolId": "sym:java:lookup", "reasoning": "Called by main", "expected": { "confidence": 0.9,${expected}
  } }],${after}`)}`;
}

/** A sample whose one target has no verdict, and these keys. */
export function unknownTargetWith(keys: string): string {
  return `\n--- ground-truth.json\n${sampleWith(`
  "targets": [{ "symbolId": "sym:java:lookup",${keys}
    "expected": { "latticeState": "U", "bucket": "unknown", "reachable": false, "confidence": 0.2 } }],`)}`;
}

export const reachableDirectly = `\n    "latticeState": "SR", "bucket": "direct", "reachable": true`;

/** A graph in which main calls log, and log calls lookup. */
export const graphBeside = `
--- richgraph-v1.json
{ "schema": "richgraph-v1", "roots": [{ "id": "sym:java:main" }],
  "nodes": [{ "id": "sym:java:main" }, { "id": "sym:java:log" }, { "id": "sym:java:lookup" }],
  "edges": [{ "from": "sym:java:main", "to": "sym:java:log" }, { "from": "sym:java:log", "to": "sym:java:lookup" }] }`;
