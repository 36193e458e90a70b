// Shortens a qualified name, and cuts it only at a separator.

/** Parameters or type arguments at the end. A bracket at the start or after a dot holds a Go receiver instead. */
const suffix = /(?<=[^.\s])(\((?!\*).*\)|\[.*\]|<.*>)$/;
/** Not the "$" of a closure's number, which says nothing alone. */
const separator = /[./:#\\]+|\$(?=\D)/g;

/** From the whole name down to its last part. */
export function shorterForms(label: string): string[] {
  const name = label.replace(suffix, "");
  const opening = label.charAt(name.length);
  const forms = opening ? [label, `${name}${opening}…${label.at(-1)}`, name] : [label];
  for (const { index, 0: cut } of name.matchAll(separator)) {
    const rest = name.slice(index + cut.length);
    // A bracket may have lost its partner.
    if (rest) forms.push(`…${rest.replace(/^([^([<]*?)[)\]>]+/, "$1")}`);
  }
  return forms;
}
