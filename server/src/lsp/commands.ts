// The commands behind quick fixes and lenses.
import { findingsHiddenAt, isSuppressionFile, usualTermInDays, waive } from "../analysis";
import type { Context } from "./context";
import { toLocation } from "./convert";
import { commands, usualReasons, withoutLinks, type ShowHiddenArguments, type WaiveArguments } from "./messages";
import { isRefusal, toWorkspaceEdit } from "./workspace-edit";

export function handleCommands(context: Context): void {
  context.connection.onExecuteCommand(async ({ command, arguments: [first] = [] }) => {
    if (command === commands.waive && first) await waiveFinding(context, first as WaiveArguments);
    if (command === commands.showHidden && first) await showFirstHidden(context, first as ShowHiddenArguments);
    return null;
  });
}

async function waiveFinding(
  { connection, session, client }: Context,
  { uri, fingerprint, reason, days = usualTermInDays }: WaiveArguments,
): Promise<void> {
  // The protocol cannot ask for free text.
  const choices = usualReasons.map((title) => ({ title }));
  const given =
    reason ?? (await connection.window.showInformationMessage("Why is this finding acceptable?", ...choices))?.title;
  const focus = await session.focus(uri);
  if (given === undefined || !focus) return;
  const edit = waive(focus.snapshot, focus.buffer.file, fingerprint, given, days);
  if (isRefusal(edit)) return void connection.window.showWarningMessage(withoutLinks(edit.refusal));
  const { applied } = await connection.workspace.applyEdit({
    label: "Waive finding",
    edit: toWorkspaceEdit(session, client, [edit]),
  });
  if (!applied) void connection.window.showWarningMessage("The editor did not apply the waiver.");
}

async function showFirstHidden(
  { connection, session }: Context,
  { uri, position }: ShowHiddenArguments,
): Promise<void> {
  const focus = await session.focus(uri);
  const [first] =
    focus && isSuppressionFile(focus.subject)
      ? findingsHiddenAt(focus.snapshot, focus.subject, focus.buffer.offsetAt(position))
      : [];
  if (!first) return;
  const location = toLocation(session, first);
  await connection.window.showDocument({ uri: location.uri, selection: location.range, takeFocus: true });
}
