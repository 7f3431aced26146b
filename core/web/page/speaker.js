// Schedules the sound that the session's audio queue gives.

const SAMPLE_RATE = 48000;
/** Refreshes come less evenly than a sound card's requests, so the page keeps a tick's sound more in hand. */
const JITTER_SAMPLES = SAMPLE_RATE / 60;
const MUTE_KEY = "everett-mute";

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  queue = new wasm_bindgen.AudioQueue(SAMPLE_RATE);
  isMuted = readSetting(MUTE_KEY) === true;
  /** The sample of the context's clock at which the scheduled sound ends. */
  end = 0;

  toggleMute() {
    writeSetting(MUTE_KEY, (this.isMuted = !this.isMuted));
  }

  /** Browsers allow this only once the player has done something. */
  wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.context.state !== "running") this.context.resume();
  }

  /** @param {wasm_bindgen.Game} game */
  play(game) {
    if (this.context?.state !== "running" || this.isMuted) return;
    const now = Math.ceil(this.context.currentTime * SAMPLE_RATE);
    const block = Math.ceil(this.context.baseLatency * SAMPLE_RATE);
    const samples = this.queue.pass_through(game, Math.max(0, this.end - now), block + JITTER_SAMPLES);
    const length = samples.length / 2;
    if (length === 0) return;
    // The card may have taken the block that is due now already.
    if (this.end <= now) this.end = now + block;

    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
    for (const side of [0, 1]) buffer.getChannelData(side).set(samples.subarray(side * length, (side + 1) * length));
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.end / SAMPLE_RATE);
    this.end += length;
  }
}
