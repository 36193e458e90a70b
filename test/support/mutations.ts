// Ways to damage a valid value or text.
import fc from "fast-check";

const oddValues = [
  undefined,
  null,
  true,
  0,
  1,
  -1,
  1.5,
  0.5,
  "",
  "x",
  "1",
  "1.2.3",
  "sym:a:b",
  "sym:A:b",
  "sym:a:",
  "sample:a:b-1:2",
  "sample:a:B:2",
  "2030-01-01T00:00:00+02:00",
  "2030-02-30T00:00:00Z",
  "2030-01-01",
  [],
  ["x"],
  [1],
  [{}],
  {},
];

export function pathsIn(value, path = []): (string | number)[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const here = [...path, Array.isArray(value) ? Number(key) : key];
    return [here, ...pathsIn(inner, here)];
  });
}

export function mutationsOf(valid: object, words: string[] = []) {
  const paths = pathsIn(valid).flatMap((path) =>
    typeof path.at(-1) === "string" ? [path, path.with(-1, "extra")] : [path],
  );
  const values = [...oddValues, ...words];
  const mutated = (changes) => {
    const copy = structuredClone(valid);
    for (const [path, value] of changes) {
      const parent = path.slice(0, -1).reduce((inner, step) => inner?.[step], copy);
      if (typeof parent === "object" && parent !== null) parent[path.at(-1)] = structuredClone(value);
    }
    return JSON.parse(JSON.stringify(copy));
  };
  return {
    *every() {
      for (const path of paths) for (const value of values) yield mutated([[path, value]]);
    },
    random: fc
      .array(fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...values)), { minLength: 1, maxLength: 3 })
      .map(mutated),
  };
}

export interface Splice {
  readonly at: number;
  readonly remove: number;
  readonly text: string;
}

/** `at` is a fraction of the text's length. */
export function splices(...pieces: string[]): fc.Arbitrary<Splice> {
  return fc.record({
    at: fc.integer({ min: 0, max: 10_000 }).map((step) => step / 10_000),
    remove: fc.oneof({ arbitrary: fc.nat(2), weight: 4 }, { arbitrary: fc.nat(600), weight: 1 }),
    text: fc.constantFrom("", "", ...'"{}[],:\\ \n1x-#é', "🙂", "\r\n", ...pieces),
  });
}

export function resolveSplice(text: string, { at, remove, text: inserted }: Splice) {
  // No editor puts a cursor inside a character or a line break.
  const whole = (offset) =>
    /^(\r\n|[\ud800-\udbff])/.test(text.slice(Math.max(0, offset - 1), offset + 1)) && offset > 0 ? offset - 1 : offset;
  const start = whole(Math.round(at * text.length));
  const end = whole(Math.min(text.length, start + remove));
  return { start, end, inserted, result: text.slice(0, start) + inserted + text.slice(end) };
}
