// What a view and its panel say to each other. The extension shares this file.

import type { SourceLink } from "../../server/src/core/source-link";

export type FromView<Action> =
  | { type: "ready" }
  | { type: "drawn" }
  | { type: "reveal"; link: SourceLink; keepFocus?: boolean }
  | { type: "action"; action: Action };

export interface ToView<Data, Source> {
  data: Data;
  source: Source | undefined;
}

/** What VS Code keeps of a view while the window reloads. */
export interface SavedView<Source> {
  source?: Source;
  choices?: Record<string, unknown>;
}
