/** As much of Web Serial as the page uses. TypeScript's own library lacks it. */

interface SerialPort {
  readable: ReadableStream<Uint8Array> | null;
  writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; bufferSize: number }): Promise<void>;
  setSignals(signals: { dataTerminalReady: boolean }): Promise<void>;
  close(): Promise<void>;
}

interface Navigator {
  serial?: { requestPort(): Promise<SerialPort> };
}
