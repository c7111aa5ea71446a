import {
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type StreamTargetChunk,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { CHUNK, type Encoder, type Plan, TYPES } from "./encoder.ts";

/** Best first: H.264 is what phones and social sites take. */
const CODECS: Record<string, VideoCodec[]> = { mp4: ["avc", "vp9", "av1"], webm: ["vp9", "vp8"] };
/** Many small, sharp, fast things need several times the bits that camera footage does. */
const BITS_PER_PIXEL = 0.25;
const BITRATES = { least: 1e6, most: 40e6 };
/** A film that any encoder takes. */
const MODEST = { width: 640, height: 480, bitrate: BITRATES.least };

export async function video({ format, width, height, fps, frames }: Plan): Promise<Encoder> {
  if (!isSecureContext) {
    throw new Error("Browsers encode video only on HTTPS or localhost. Record a GIF instead.");
  }
  const wanted = Math.round(width * height * fps * BITS_PER_PIXEL);
  const bitrate = Math.min(Math.max(wanted, BITRATES.least), BITRATES.most);
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { width, height, bitrate });
  if (!codec) throw new Error(await refusal(format, `${width}x${height}`));
  let file = new Blob();
  const sink = new WritableStream<StreamTargetChunk>({
    write({ data, position }) {
      file = patched(file, position, data);
    },
  });
  const target = new StreamTarget(sink, { chunked: true, chunkSize: CHUNK });
  // With room kept for its index, an MP4 can play while it downloads, yet is written as it goes.
  const container =
    format === "mp4" ? new Mp4OutputFormat({ fastStart: "reserve" }) : new WebMOutputFormat();
  const output = new Output({ format: container, target });
  const source = new VideoSampleSource({ codec, bitrate });
  output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: frames });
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
      return new Blob([file], { type: TYPES[format] });
    },
    cancel() {
      // An encoder that has already failed has nothing left to release.
      output.cancel().catch(() => {});
    },
  };
}

/** Why there is no codec, with only the advice that would work in this browser. */
async function refusal(format: string, size: string): Promise<string> {
  const works = (kind: string) => getFirstEncodableVideoCodec(CODECS[kind], MODEST);
  const [name, other] = [format.toUpperCase(), format === "mp4" ? "webm" : "mp4"];
  if (await works(format)) {
    return `This browser cannot encode ${name} at ${size}. Try another size, or record a GIF.`;
  }
  if (await works(other)) {
    return `This browser cannot encode ${name}. Record ${other.toUpperCase()} or a GIF instead.`;
  }
  return "This browser cannot encode video. Record a GIF instead.";
}

/** Blobs share their parts, and the browser may keep them on disk, so no copy of the film is made. */
function patched(file: Blob, position: number, data: Uint8Array<ArrayBuffer>): Blob {
  const gap = new Uint8Array(Math.max(0, position - file.size));
  return new Blob([file.slice(0, position), gap, data, file.slice(position + data.length)]);
}
