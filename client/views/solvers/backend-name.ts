import { html } from "../dom";

/** Backend names are long and have no spaces, so this offers line breaks between their parts. */
export function backendName(name: string): HTMLElement {
  const element = html("span", { class: "backend" });
  for (const part of name.split(/(?=\[)|(?<=,)/)) element.append(part, html("wbr"));
  return element;
}
