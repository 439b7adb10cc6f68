// Sound output through Web Audio, for the samples that sound.py computes. Positions are counted in
// samples on the audio context's clock.

const FULL_SCALE = 32768;
const VOLUME_RAMP_SECONDS = 0.004; // a sudden change of volume would click
const SUSPEND_AFTER_MS = 400; // by then all that was scheduled has run out

export function openAudio() {
  return new AudioOutput();
}

/** The audio device. It starts at the first gesture, and is suspended while the tab is hidden. */
class AudioOutput {
  #sampleRate = 0;
  #context = null;
  #master = null;
  #cues = null;
  #hasHadGesture = false;
  #musicChunks = new Map(); // each source of music, and the position at which it stops

  constructor() {
    const onGesture = () => {
      this.#hasHadGesture = true;
      this.#startContext();
    };
    for (const gesture of ["keydown", "pointerup", "touchend", "click"]) {
      addEventListener(gesture, onGesture, { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => this.#followVisibility());
  }

  /** Returns the first position that can still be changed, or -1 if sound is not allowed. */
  position(sampleRate) {
    this.#sampleRate = sampleRate;
    if (!this.#context) this.#startContext(); // a gamepad's buttons send no event
    if (document.hidden || this.#context?.state !== "running") return -1;
    return Math.ceil((this.#context.currentTime + this.#context.baseLatency) * sampleRate);
  }

  setCueVolume(volume) {
    this.#rampVolume(this.#cues, volume);
  }

  playCue(samples, gain) {
    const source = this.#createSource(this.#toFloats(samples));
    source.connect(new GainNode(this.#context, { gain })).connect(this.#cues);
    source.start();
  }

  /** Replaces the music from `position` on, and fades out its last `fade` samples. */
  playMusic(samples, position, fade) {
    const seconds = position / this.#sampleRate;
    for (const [earlier, stop] of this.#musicChunks) {
      if (stop <= position) continue;
      earlier.stop(seconds);
      this.#musicChunks.set(earlier, position);
    }
    const floats = this.#toFloats(samples);
    for (let remaining = 1; remaining <= fade; remaining++) {
      floats[floats.length - remaining] *= remaining / fade;
    }
    const source = this.#createSource(floats);
    source.connect(this.#master);
    source.onended = () => this.#musicChunks.delete(source);
    source.start(seconds);
    this.#musicChunks.set(source, position + floats.length);
  }

  #startContext() {
    // Before a gesture, browsers refuse to start a context and complain in the console.
    // Firefox before 120 does not say whether there has been one.
    const mayStart = navigator.userActivation?.hasBeenActive ?? this.#hasHadGesture;
    if (!this.#sampleRate || document.hidden || !mayStart) return;
    if (!this.#context) {
      // At the samples' own rate, chunks join exactly. The browser resamples the final mix.
      this.#context = new AudioContext({ sampleRate: this.#sampleRate });
      this.#master = new GainNode(this.#context);
      this.#cues = new GainNode(this.#context, { gain: 0 });
      this.#cues.connect(this.#master).connect(this.#context.destination);
    }
    if (this.#context.state !== "running") this.#context.resume().catch(() => {}); // no device
  }

  #followVisibility() {
    if (!this.#context) return;
    this.#rampVolume(this.#master, document.hidden ? 0 : 1);
    this.#startContext();
    setTimeout(() => document.hidden && this.#context.suspend(), SUSPEND_AFTER_MS);
  }

  #rampVolume(node, volume) {
    node.gain.setTargetAtTime(volume, this.#context.currentTime, VOLUME_RAMP_SECONDS);
  }

  #toFloats(pythonBytes) {
    const samples = new Int16Array(pythonBytes.toJs().buffer);
    const floats = new Float32Array(samples.length);
    for (let at = 0; at < samples.length; at++) floats[at] = samples[at] / FULL_SCALE;
    return floats;
  }

  #createSource(floats) {
    const buffer = new AudioBuffer({ length: floats.length, sampleRate: this.#sampleRate });
    buffer.copyToChannel(floats, 0);
    return new AudioBufferSourceNode(this.#context, { buffer });
  }
}
