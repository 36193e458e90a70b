// The messages between a view and the extension.

import type { SourceLink } from "../../server/src/core/source-link";
import { afterClick } from "./after-click";
import type { FromView, SavedView, ToView } from "./host-messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromView<unknown>): void;
  getState(): SavedView<unknown> | undefined;
  setState(state: SavedView<unknown>): void;
};

const host = acquireVsCodeApi();

export const root = document.getElementById("view") ?? document.body;

/** Asks for the view's data. `draw` runs for the answer and again after every change. */
export function connect<Data>(draw: (data: Data) => void): void {
  window.addEventListener("message", ({ data: { data, source } }: MessageEvent<ToView<Data, unknown>>) => {
    host.setState({ ...host.getState(), source });
    afterClick(() => {
      draw(data);
      host.postMessage({ type: "drawn" });
    });
  });
  host.postMessage({ type: "ready" });
}

/** Gives the function by which a view asks its panel to act. */
export function actionSender<Action>(): (action: Action) => void {
  return (action) => host.postMessage({ type: "action", action });
}

/** A choice of the user's, such as a filter, that survives a reload of the window. It must be JSON. */
export function keptChoice<T>(name: string, initial: T): { value: T } {
  return {
    get value(): T {
      return (host.getState()?.choices?.[name] as T | undefined) ?? initial;
    },
    set value(value: T) {
      const saved = host.getState();
      host.setState({ ...saved, choices: { ...saved?.choices, [name]: value } });
    },
  };
}

export function reveal(link: SourceLink, { keepFocus = false } = {}): void {
  host.postMessage({ type: "reveal", link, keepFocus });
}

/** Makes `element` a link to a place in a file, for mouse and keyboard. */
export function linkTo<T extends HTMLElement | SVGElement>(element: T, link: SourceLink): T {
  return onActivate(element, "link", () => reveal(link));
}

/** Makes `element` answer to a click, Enter and Space. */
export function onActivate<T extends HTMLElement | SVGElement>(
  element: T,
  role: "link" | "button",
  act: () => void,
): T {
  const events: GlobalEventHandlers = element;
  element.setAttribute("role", role);
  element.setAttribute("tabindex", "0");
  events.addEventListener("click", act);
  events.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  return element;
}
