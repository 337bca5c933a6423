// Frames and a soundtrack into a video file. WebCodecs encodes them, and Mediabunny packs them.

import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  canEncodeAudio,
  canEncodeVideo as canEncodePictures,
} from "mediabunny";
import { download } from "./transfer.js";

// The first that the browser can encode is used. Most sites and editors take the first.
const KINDS = [
  { Format: Mp4OutputFormat, pictures: "avc", sound: "aac" },
  { Format: WebMOutputFormat, pictures: "vp9", sound: "opus" },
  { Format: WebMOutputFormat, pictures: "vp8", sound: "opus" },
];
const BITS_PER_PIXEL = 0.2;
const SOUND_BITS_PER_S = 128_000;
const MOST_WAITING_FRAMES = 4;

// The video that is being made. Its `work` gives the open file once all that was asked for so far is done.
let video;

export const canEncodeVideo = () => Boolean(window.VideoEncoder && window.AudioEncoder);

async function open({ width, height, framesPerS, sampleRate }) {
  const bitrate = Math.round(BITS_PER_PIXEL * width * height * framesPerS);
  for (const kind of KINDS) {
    const hasPictures = await canEncodePictures(kind.pictures, { width, height, bitrate });
    const hasSound = await canEncodeAudio(kind.sound, { numberOfChannels: 2, sampleRate, bitrate: SOUND_BITS_PER_S });
    if (!hasPictures || !hasSound) continue;
    const output = new Output({ format: new kind.Format(), target: new BufferTarget() });
    const pictures = new VideoSampleSource({ codec: kind.pictures, bitrate });
    const sound = new AudioSampleSource({ codec: kind.sound, bitrate: SOUND_BITS_PER_S });
    output.addVideoTrack(pictures, { frameRate: framesPerS });
    output.addAudioTrack(sound);
    await output.start();
    return { output, pictures, sound };
  }
  throw new Error("no encoder");
}

export function beginVideo(width, height, framesPerS, sampleRate) {
  video = { width, height, framesPerS, sampleRate, frames: 0, waiting: 0 };
  video.work = open(video);
  // A failure is told when the video is saved.
  video.work.catch(() => {});
}

async function write(source, sample) {
  try {
    await source.add(sample);
  } finally {
    sample.close();
  }
}

export function addFrame(rgba) {
  const own = video;
  const timing = { timestamp: own.frames++ / own.framesPerS, duration: 1 / own.framesPerS };
  // The bytes are a view of the module's memory, which is used again.
  const bytes = rgba.slice();
  own.waiting++;
  own.work = own.work.then(async (file) => {
    const layout = { format: "RGBX", codedWidth: own.width, codedHeight: own.height };
    await write(file.pictures, new VideoSample(bytes, { ...layout, ...timing }));
    return file;
  });
  own.work.catch(() => {}).finally(() => own.waiting--);
}

export const isEncoderBusy = () => video.waiting >= MOST_WAITING_FRAMES;

// Gives the name of the file.
export async function saveVideo(stem, samples) {
  const { work, sampleRate } = video;
  const data = samples.slice();
  video = undefined;
  const { output, sound } = await work;
  await write(sound, new AudioSample({ data, format: "f32", numberOfChannels: 2, sampleRate, timestamp: 0 }));
  await output.finalize();
  const name = stem + output.format.fileExtension;
  download(name, output.target.buffer);
  return name;
}

export function cancelVideo() {
  video?.work.then(({ output }) => output.cancel()).catch(() => {});
  video = undefined;
}
