import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { type Encoder, type Plan, TYPES } from "./encoder.ts";

/** Best first: H.264 is what phones and social sites take. */
const CODECS: Record<string, VideoCodec[]> = { mp4: ["avc", "vp9", "av1"], webm: ["vp9", "vp8"] };
/** Many small, sharp, fast things need several times the bits that camera footage does. */
const BITS_PER_PIXEL = 0.25;
const BITRATES = { least: 1e6, most: 40e6 };

export async function video({ format, width, height, fps }: Plan): Promise<Encoder> {
  if (!isSecureContext) {
    throw new Error("Browsers encode video only on HTTPS or localhost. Record a GIF instead.");
  }
  const wanted = Math.round(width * height * fps * BITS_PER_PIXEL);
  const bitrate = Math.min(Math.max(wanted, BITRATES.least), BITRATES.most);
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { width, height, bitrate });
  if (!codec) {
    const what = `${format.toUpperCase()} at ${width}x${height}`;
    throw new Error(`This browser cannot encode ${what}. Try another format or a smaller size.`);
  }
  const target = new BufferTarget();
  const container = format === "mp4" ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format: container, target });
  const source = new VideoSampleSource({ codec, bitrate });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  return {
    async add(frame, index) {
      const sample = new VideoSample(frame, { timestamp: index / fps, duration: 1 / fps });
      try {
        await source.add(sample);
      } finally {
        sample.close();
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([target.buffer ?? ""], { type: TYPES[format] });
    },
    cancel() {
      // An encoder that has already failed has nothing left to release.
      output.cancel().catch(() => {});
    },
  };
}
