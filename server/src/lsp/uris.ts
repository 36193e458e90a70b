// Between URIs and the analysis's paths.
import { URI } from "vscode-uri";
import { localPath } from "../host/paths";

/** A document that is not a file gets a path that no file has. */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file"
    ? localPath(parsed.fsPath)
    : `/(${parsed.scheme}${encodeURIComponent(parsed.query)})/${parsed.path.replace(/^\//, "")}`;
}

export function fileUri(path: string): string {
  return URI.file(path).toString();
}
