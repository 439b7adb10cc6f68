// Plays the samples that Python computes. Places are counted in samples on the context's clock.

const FULL_SCALE = 32768;
const GLIDE_SECONDS = 0.004; // a sudden change of volume would click
const REST_AFTER_MS = 400; // by then all that was scheduled has run out

export function openAudio() {
  return new Device();
}

class Device {
  #sampleRate = 0;
  #context = null;
  #master = null;
  #cues = null;
  #hasHadGesture = false;
  #stretches = new Map(); // each source of music, and the place where it stops

  constructor() {
    const onGesture = () => {
      this.#hasHadGesture = true;
      this.#wake();
    };
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, onGesture, { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => this.#followVisibility());
  }

  /** The first place that can still be changed, or -1 while the page may not sound. */
  place(sampleRate) {
    this.#sampleRate = sampleRate;
    if (!this.#context) this.#wake(); // a gamepad's buttons send no event
    if (document.hidden || this.#context?.state !== "running") return -1;
    return Math.ceil((this.#context.currentTime + this.#context.baseLatency) * sampleRate);
  }

  setCueVolume(volume) {
    this.#glide(this.#cues, volume);
  }

  playCue(samples, gain) {
    const source = this.#source(this.#heights(samples));
    source.connect(new GainNode(this.#context, { gain })).connect(this.#cues);
    source.start();
  }

  /** Replaces the music from `place` on. The last `fade` samples die away. */
  playMusic(samples, place, fade) {
    const seconds = place / this.#sampleRate;
    for (const [earlier, stop] of this.#stretches) {
      if (stop <= place) continue;
      earlier.stop(seconds);
      this.#stretches.set(earlier, place);
    }
    const heights = this.#heights(samples);
    for (let left = 1; left <= fade; left++) heights[heights.length - left] *= left / fade;
    const source = this.#source(heights);
    source.connect(this.#master);
    source.onended = () => this.#stretches.delete(source);
    source.start(seconds);
    this.#stretches.set(source, place + heights.length);
  }

  #wake() {
    // Before a gesture, browsers refuse to start a context and complain in the console.
    // Firefox before 120 does not say whether there has been one.
    const mayStart = navigator.userActivation?.hasBeenActive ?? this.#hasHadGesture;
    if (!this.#sampleRate || document.hidden || !mayStart) return;
    if (!this.#context) {
      // At the samples' own rate, stretches join exactly; the browser resamples the whole.
      this.#context = new AudioContext({ sampleRate: this.#sampleRate });
      this.#master = new GainNode(this.#context);
      this.#cues = new GainNode(this.#context, { gain: 0 });
      this.#cues.connect(this.#master).connect(this.#context.destination);
    }
    if (this.#context.state !== "running") this.#context.resume().catch(() => {}); // no device
  }

  #followVisibility() {
    if (!this.#context) return;
    this.#glide(this.#master, document.hidden ? 0 : 1);
    this.#wake();
    setTimeout(() => document.hidden && this.#context.suspend(), REST_AFTER_MS);
  }

  #glide(node, volume) {
    node.gain.setTargetAtTime(volume, this.#context.currentTime, GLIDE_SECONDS);
  }

  #heights(pythonBytes) {
    const samples = new Int16Array(pythonBytes.toJs().buffer);
    const heights = new Float32Array(samples.length);
    for (let at = 0; at < samples.length; at++) heights[at] = samples[at] / FULL_SCALE;
    return heights;
  }

  #source(heights) {
    const buffer = new AudioBuffer({ length: heights.length, sampleRate: this.#sampleRate });
    buffer.copyToChannel(heights, 0);
    return new AudioBufferSourceNode(this.#context, { buffer });
  }
}
