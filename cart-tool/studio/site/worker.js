// Does what workers.js asks, with an instance of the studio's module of its own.

import { initSync, work } from "./everett_studio.js";

onmessage = ({ data: { module, kind, request }, ports: [port] }) => {
  initSync({ module });
  try {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const answer = work(kind, request);
    port.postMessage({ answer }, { transfer: answer.map((part) => part.buffer) });
  } catch (error) {
    if (typeof error !== "string") throw error;
    port.postMessage({ error });
  }
};
