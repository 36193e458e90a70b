// Text that gets into a file by accident. Naming it helps more than what a parser expected in its place.

const intruders = [
  { start: "<<<<<<<", cause: "This is an unresolved merge conflict." },
  { start: "```", cause: "This is a Markdown code fence. Remove it, and the one at the end." },
  { start: "\u00a0", cause: "This is a no-break space, as copied from a web page. Type an ordinary space." },
];

export function intruderAt(beginning: string): string | undefined {
  return intruders.find(({ start }) => beginning.startsWith(start))?.cause;
}

/** YAML reads these as text, and so fails somewhere else. */
export const intruderInYaml = /^(<{7}|```)|(?<=^[ -]*(\w+:)?)\u00a0/m;
