// Lets an editor client tell whether starting the server is worth it.
import { dataFileName, recognize, type Steps, type Text } from "../analysis";
import { Discovery } from "./discovery";
import { formatOnDisk } from "./identify";
import { localPath } from "./paths";
import { inSlices } from "./slices";

export function textIsOurs(path: string, text: Text): boolean {
  return recognize(localPath(path), text) !== undefined;
}

export async function folderHoldsOurs(folder: string, proceed: () => boolean): Promise<boolean> {
  return (await inSlices(search(localPath(folder)), proceed)) ?? false;
}

/** For a file or folder that has just appeared or changed. */
export async function changeBringsOurs(root: string, changed: string, proceed: () => boolean): Promise<boolean> {
  const path = localPath(changed);
  const discovery = new Discovery([localPath(root)]);
  if (discovery.sees(path) && isOurs(path)) return true;
  return discovery.sees(path, true) && ((await inSlices(search(path, discovery), proceed)) ?? false);
}

function* search(folder: string, discovery = new Discovery([folder])): Steps<boolean> {
  const unlikely: string[] = [];
  for (const files of discovery.walk(folder)) {
    for (const path of files) {
      if (!dataFileName.test(path)) unlikely.push(path);
      else if (isOurs(path)) return true;
      yield 0;
    }
  }
  for (const path of unlikely) {
    if (isOurs(path)) return true;
    yield 0;
  }
  return false;
}

function isOurs(path: string): boolean {
  try {
    return formatOnDisk(path) !== undefined;
  } catch {
    return false;
  }
}
