// The commands behind quick fixes and lenses.

import { usualTermInDays, waive } from "../skill-veil";
import { applyFix } from "./code-actions";
import { toLocation } from "./convert";
import { commands, usualReasons, type ShowHiddenArguments, type WaiveArguments } from "./messages";
import type { Session } from "./session";
import { applyEdit } from "./workspace-edit";

export function serveCommands(session: Session): void {
  const handlers: Record<string, (session: Session, argument: never) => Promise<void>> = {
    [commands.waive]: waiveFinding,
    [commands.showHidden]: showFirstHidden,
    [commands.applyFix]: applyFix,
  };
  session.connection.onExecuteCommand(async ({ command, arguments: [first] = [] }) => {
    if (first && Object.hasOwn(handlers, command)) await handlers[command]?.(session, first as never);
    return null;
  });
}

async function waiveFinding(
  session: Session,
  { uri, fingerprint, reason, days = usualTermInDays }: WaiveArguments,
): Promise<void> {
  // The protocol cannot ask for free text.
  const choices = usualReasons.map((title) => ({ title }));
  const given =
    reason ??
    (await session.connection.window.showInformationMessage("Why is this finding acceptable?", ...choices))?.title;
  const edit =
    given !== undefined &&
    (await session.askAbout(uri, ({ snapshot, file }) => waive(snapshot, file, fingerprint, given, days)));
  if (edit) await applyEdit(session, "Waive finding", edit, uri);
}

async function showFirstHidden(session: Session, { uri, position }: ShowHiddenArguments): Promise<void> {
  const location = await session.askAbout(uri, ({ snapshot, subject, format, document }) => {
    const first = subject && format?.references?.(subject, snapshot, document.offsetAt(position))[0];
    return first && toLocation(session, first);
  });
  if (location && session.client.window?.showDocument?.support)
    await session.connection.window.showDocument({ uri: location.uri, selection: location.range, takeFocus: true });
}
