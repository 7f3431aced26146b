// What the studio asks of the browser: storage, downloads, sound and gamepads.

const SAMPLE_RATE = 48000;
const RETRY_MS = 3000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Browser {
  /**
   * What is yet to be stored, in order. A file with no bytes is deleted.
   * @type {{ game: string, path: string, bytes?: Uint8Array }[]}
   */
  writes = [];
  /** @type {string | undefined} */
  error;
  isUnsaved = false;
  /** @type {Promise<boolean> | undefined} */
  persistence;
  /** @type {AudioContext | undefined} */
  audio;
  /** The sample of the context's clock at which the scheduled sound ends. */
  soundEnd = 0;

  /**
   * @param {IDBDatabase} database
   * @param {(files: Iterable<File>) => void} receive
   * @param {() => void} wake Has the studio draw, and so ask for the storage's error.
   */
  constructor(database, receive, wake) {
    this.wake = wake;
    this.database = database;
    this.receive = receive;
    addEventListener("beforeunload", (event) => (this.isUnsaved || this.writes.length > 0) && event.preventDefault());
  }

  /**
   * @param {string} game
   * @param {string} path
   * @param {Uint8Array} [bytes]
   */
  store(game, path, bytes) {
    if (this.writes.push({ game, path, bytes }) === 1) queueMicrotask(() => this.flush());
  }

  /** All the files of one edit go in one transaction, and stay in the queue until it is on the disk. */
  async flush() {
    while (this.writes.length > 0) {
      try {
        const count = this.writes.length;
        const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
        const files = transaction.objectStore("files");
        for (const write of this.writes) {
          if (write.bytes) files.put(write);
          else files.delete([write.game, write.path]);
        }
        await new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error);
        });
        this.writes.splice(0, count);
        if (this.error) this.wake();
        this.error = undefined;
      } catch (error) {
        this.error = String(error);
        this.wake();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    // Without this, a browser that is short of room may clear the storage.
    this.persistence ??= navigator.storage?.persist?.();
  }

  /** @param {boolean} isUnsaved */
  storageError(isUnsaved) {
    this.isUnsaved = isUnsaved;
    return this.error;
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  chooseFiles() {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => this.receive(input.files ?? []);
    input.click();
  }

  /** The samples that are still to be played, or nothing while the browser allows no sound. */
  soundBacklog() {
    this.audio ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.audio.state !== "running") return void this.audio.resume();
    const now = Math.ceil(this.audio.currentTime * SAMPLE_RATE);
    const backlog = Math.max(0, this.soundEnd - now);
    // The card may have taken the block that is due now already.
    if (backlog === 0) this.soundEnd = now + Math.ceil(this.audio.baseLatency * SAMPLE_RATE);
    return backlog;
  }

  /** @param {Float32Array[]} sides */
  play(...sides) {
    const length = sides[0].length;
    if (!this.audio || length === 0) return;
    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
    sides.forEach((samples, side) => buffer.getChannelData(side).set(samples));
    const source = new AudioBufferSourceNode(this.audio, { buffer });
    source.connect(this.audio.destination);
    source.start(this.soundEnd / SAMPLE_RATE);
    this.soundEnd += length;
  }

  /** For each gamepad: its index, its buttons as bits, and the axes of its sticks. */
  gamepads() {
    const numbers = navigator.getGamepads().flatMap((pad) => {
      if (pad?.mapping !== "standard") return [];
      const buttons = pad.buttons.slice(0, 16).reduce((bits, { pressed }, index) => bits | (+pressed << index), 0);
      return [pad.index, buttons, ...[0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0)];
    });
    return new Float64Array(numbers);
  }
}
