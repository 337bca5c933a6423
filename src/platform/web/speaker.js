// Web Audio: each sound is a buffer that starts at its own time, and all pass through one soft limit.

// The soft limit follows its curve up to this level, and is flat beyond.
const LOUDEST = 8;
const CURVE_POINTS = 4097;
const SHORTEST_STEP_S = 0.01;

const buffers = [];
let context;
let limiter;

export function openSpeaker() {
  if (!window.AudioContext) return false;
  for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, wake, { capture: true });
  }
  return true;
}

// A browser starts sound only in a gesture, and a phone stops it again for a call or a locked screen.
function wake() {
  if (!context) {
    context = new AudioContext({ latencyHint: "interactive" });
    limiter = new WaveShaperNode(context, { curve: softLimit() });
    limiter.connect(context.destination);
  }
  if (context.state !== "running") context.resume().catch(() => {});
}

// x / √(1 + x²), so that many shots at once never clip. A shaper's input runs from −1 to 1.
function softLimit() {
  return Float32Array.from({ length: CURVE_POINTS }, (_, index) => {
    const level = LOUDEST * ((2 * index) / (CURVE_POINTS - 1) - 1);
    return level / Math.hypot(1, level);
  });
}

export function clockSeconds() {
  return context?.currentTime ?? 0;
}

export function stepSeconds() {
  return Math.max(context?.baseLatency ?? 0, SHORTEST_STEP_S);
}

// `samples` has the left and the right channel in turn.
export function keepSound(number, samples, sampleRate) {
  buffers[number] = new AudioBuffer({ length: samples.length / 2, numberOfChannels: 2, sampleRate });
  for (const ear of [0, 1]) {
    const channel = buffers[number].getChannelData(ear);
    for (let index = 0; index < channel.length; index++) channel[index] = samples[2 * index + ear];
  }
}

export function playSound(number, atSeconds, pitch, gain) {
  // Sounds that waited on a stopped clock would all go off together.
  if (context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: buffers[number], playbackRate: pitch });
  const volume = new GainNode(context, { gain: gain / LOUDEST });
  source.connect(volume).connect(limiter);
  source.onended = () => volume.disconnect();
  source.start(Math.max(atSeconds, 0));
}
