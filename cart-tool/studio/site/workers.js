// Sends slow work to Web Workers, so that the editors never wait for it.

/**
 * One for each kind of work, so that a tune is heard without waiting for a build.
 * @type {Map<string, Worker>}
 */
const workers = new Map();

/**
 * @param {WebAssembly.Module} module
 * @param {string} kind
 * @param {Uint8Array<ArrayBuffer>[]} request
 * @returns {Promise<Uint8Array[]>} It fails with a message for the maker.
 */
export function askWorker(module, kind, request) {
  const worker = workers.get(kind) ?? new Worker("worker.js", { type: "module" });
  workers.set(kind, worker);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ module, kind, request }, [port2, ...request.map((part) => part.buffer)]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.answer ? resolve(data.answer) : reject(data.error));
    worker.onerror = (event) => {
      // A module that has trapped cannot be used again.
      event.preventDefault();
      worker.terminate();
      workers.delete(kind);
      reject(`The work stopped with an internal error. ${event.message ?? ""}`);
    };
  });
}
