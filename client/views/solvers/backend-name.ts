import { shortName } from "../../../server/src/predicates/view-data";
import { html } from "../dom";

/** Backend names are long and have no spaces, so this offers line breaks between their parts. */
export function backendName(name: string): HTMLElement {
  const short = shortName(name);
  const settings = html("span", { class: "muted settings" });
  for (const part of name.slice(short.length).split(/(?<=,)/)) settings.append(html("wbr"), part);
  return html("span", { class: "backend" }, ...short.split(/(?<=_)/).flatMap((part) => [part, html("wbr")]), settings);
}

/** Leaves the settings out, where the names still tell the backends apart. */
export function briefNames(names: readonly string[]): (name: string) => string {
  return new Set(names.map(shortName)).size === names.length ? shortName : String;
}

export function backendHeading(name: string, brief: (name: string) => string): HTMLElement {
  const heading = backendName(brief(name));
  heading.title = name;
  return heading;
}
