// Sound. The game and the sound card each keep their own time, so a tick's sound is stretched by up to half a percent
// to hold the queue between them steady.

const SAMPLE_RATE = 48000;
const TICK_SAMPLES = SAMPLE_RATE / 60;
/** How far ahead of the card the sound is queued. */
const LEAD = 3 * TICK_SAMPLES;
/** With this many more, a tick's sound is dropped. */
const MAX_EXCESS = 6 * TICK_SAMPLES;
const MAX_STRETCH = 4;

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  isMuted = false;
  /** The sample of the context's clock at which the queue ends. */
  end = 0;

  /** Browsers allow this only once the player has done something. */
  wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.context.state !== "running") this.context.resume();
  }

  /** @param {Int16Array} samples a tick's, left and right in turn */
  play(samples) {
    if (this.context?.state !== "running" || this.isMuted) return;
    const now = Math.ceil(this.context.currentTime * SAMPLE_RATE);
    // The card takes a whole block at a time.
    const lead = LEAD + Math.ceil(this.context.baseLatency * SAMPLE_RATE);
    if (this.end < now) this.end = now + lead;
    const excess = this.end - now - lead;
    if (excess > MAX_EXCESS) return;

    const stretch = MAX_STRETCH * Math.max(-1, Math.min(1, Math.trunc(-excess / TICK_SAMPLES)));
    const buffer = new AudioBuffer({ length: TICK_SAMPLES + stretch, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
    for (const side of [0, 1]) {
      const out = buffer.getChannelData(side);
      for (let index = 0; index < out.length; index++) {
        const place = (index * (TICK_SAMPLES - 1)) / (out.length - 1);
        const [from, to] = [samples[2 * Math.floor(place) + side], samples[2 * Math.ceil(place) + side]];
        out[index] = (from + (to - from) * (place % 1)) / 32768;
      }
    }
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.end / SAMPLE_RATE);
    this.end += buffer.length;
  }
}
