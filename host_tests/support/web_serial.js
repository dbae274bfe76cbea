// A stand-in for navigator.serial, by the steps of WICG/serial at c368e14. `cable` is its far end.
const refuse = (name) => Promise.reject(new DOMException("", name));

window.cable = {
  isChosen: true,
  isBusy: false,
  ready: false,
  toGadget: [],
  /** Returns what the page has written, and its DTR. */
  swap(bytes) {
    if (bytes.length) this.incoming?.enqueue(Uint8Array.from(bytes));
    return [this.toGadget.splice(0), this.ready];
  },
  overrun() {
    this.incoming.error(new DOMException("", "BufferOverrunError"));
    this.incoming = null;
    port.dropTheStream();
  },
  unplug() {
    this.incoming.error(new DOMException("", "NetworkError"));
    Object.assign(this, { incoming: null, ready: false, toGadget: [] });
    port.lose();
  },
};

class Port {
  #isOpen = false;
  #isLost = false;
  #readable = null;
  #writable = null;

  get readable() {
    if (!this.#isOpen || this.#isLost) return this.#readable;
    this.#readable ??= new ReadableStream({
      type: "bytes",
      start: (controller) => (cable.incoming = controller),
      cancel: () => (cable.incoming = null),
    });
    return this.#readable;
  }

  get writable() {
    if (!this.#isOpen) return null;
    this.#writable ??= new WritableStream({
      write: (chunk) => (this.#isLost ? refuse("NetworkError") : void cable.toGadget.push(...chunk)),
    });
    return this.#writable;
  }

  async open({ baudRate, bufferSize = 255 }) {
    if (this.#isOpen) return refuse("InvalidStateError");
    if (!baudRate || !bufferSize) throw new TypeError();
    if (cable.isBusy) return refuse("NetworkError");
    [this.#isOpen, cable.baudRate] = [true, baudRate];
  }

  async setSignals({ dataTerminalReady }) {
    if (!this.#isOpen) return refuse("InvalidStateError");
    cable.ready = dataTerminalReady;
  }

  /** A stream that is still locked refuses, and the port then stays open. */
  async close() {
    if (!this.#isOpen) return refuse("InvalidStateError");
    await Promise.all([this.#readable?.cancel(), this.#writable?.abort()]);
    this.#isOpen = this.#isLost = cable.ready = false;
    this.#readable = this.#writable = null;
  }

  dropTheStream() {
    this.#readable = null;
  }

  lose() {
    [this.#isLost, this.#readable] = [true, null];
  }
}

const port = new Port();
const requestPort = async () => {
  if (!navigator.userActivation.isActive) return refuse("SecurityError");
  return cable.isChosen ? port : refuse("NotFoundError");
};
Object.defineProperty(navigator, "serial", { value: { requestPort }, configurable: true });
