// The parts that several rules' examples share.

export const hashOfTrue =
  "9120cd5faef07a08e971ff024a3fcbea1e3a6b44142a6d82ca28c6c42e4f852595bcf53d81d776f10541045abdb7c37950629415d0dc66c8d86c64a5606d32de";

export function databaseWith(entries: string): string {
  return `\n--- machines.json\n{ "a.bcm": { "sha512": "${"0".repeat(128)}",\n  "formalism": "EVENTB", "gathered-predicates": [${entries}\n] } }`;
}

/** A database whose one entry has these lines besides its predicate and hash. */
export function entryWith(lines: string): string {
  return databaseWith(`\n  { "predicate": "true", "sha512": "${hashOfTrue}",${lines}\n  }`);
}
