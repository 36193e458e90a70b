// The channel between our extension and its server: Node's IPC, forked with `serialization: "advanced"`. That copies a
// string as it is, which spares an opened document the escaping and parsing of JSON. It also refuses or keeps values
// that JSON drops, so every other message travels as JSON text.
import { IPCMessageReader, IPCMessageWriter, Message, type DataCallback, type Disposable } from "vscode-jsonrpc/node";

export class ChannelReader extends IPCMessageReader {
  override listen(receive: DataCallback): Disposable {
    return super.listen((sent: Message | string) =>
      receive(typeof sent === "string" ? (JSON.parse(sent) as Message) : sent),
    );
  }
}

export class ChannelWriter extends IPCMessageWriter {
  override async write(message: Message): Promise<void> {
    const opens = Message.isNotification(message) && message.method === "textDocument/didOpen";
    return super.write(opens ? message : (JSON.stringify(message) as never));
  }
}
