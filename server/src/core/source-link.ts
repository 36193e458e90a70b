// How a view points into a file. This file imports nothing, so that browser code can share it.

/** A place that a view can ask the editor to show. */
export interface SourceLink {
  file: string;
  start: number;
  end: number;
}
