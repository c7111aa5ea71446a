/**
 * Builds the WebAudio graphs that `offcut.sound` describes.
 *
 * A graph may come from a stranger's script, so its size, length and loudness are bounded here,
 * it can only name the nodes and parameters listed below, and a malformed one is dropped.
 */

/**
 * @typedef {{ ramps: [string, number, number][], inputs: number[] }} Automation
 * @typedef {{ kind: string, shape: string | null, inputs: number[],
 *   params: Record<string, Automation> }} Described
 * @typedef {{ seconds: number, loudness: number, offset: number, nodes: Described[] }} Graph
 * @typedef {{ nodes: AudioNode[], sources: AudioScheduledSourceNode[] }} Voice
 */

const MOST_VOICES = 16;
const MOST_NODES = 64;
const MOST_RAMPS = 257;
const LONGEST_SECONDS = 30;
const NOISE_SECONDS = 2;
/** A wave cut off in mid-swing clicks, so every voice ends with this short a fade. */
const RELEASE_SECONDS = 0.004;
/** The loudest signal that reaches the limiter, as a multiple of full scale. */
const HEADROOM = 16;

/** @type {Map<string, "setValueAtTime" | "linearRampToValueAtTime" | "exponentialRampToValueAtTime">} */
const RAMPS = new Map([
  ["step", "setValueAtTime"],
  ["linear", "linearRampToValueAtTime"],
  ["exponential", "exponentialRampToValueAtTime"],
]);

/** @template T @param {T[]} items @param {number} most @returns {T[]} */
function atMost(items, most) {
  if (!Array.isArray(items) || items.length > most) throw new RangeError("not a short list");
  return items;
}

/**
 * @param {BaseAudioContext} context @param {Described} described @param {AudioBuffer} noise
 * @returns {[AudioNode, Record<string, AudioParam>]}
 */
function createNode(context, { kind, shape }, noise) {
  switch (kind) {
    case "noise":
      return [new AudioBufferSourceNode(context, { buffer: noise, loop: true }), {}];
    case "oscillator": {
      const node = new OscillatorNode(context, { type: /** @type {OscillatorType} */ (shape) });
      return [node, { frequency: node.frequency }];
    }
    case "filter": {
      const node = new BiquadFilterNode(context, { type: /** @type {BiquadFilterType} */ (shape) });
      return [node, { frequency: node.frequency, q: node.Q }];
    }
    case "gain": {
      const node = new GainNode(context);
      return [node, { gain: node.gain }];
    }
    case "pan": {
      const node = new StereoPannerNode(context);
      return [node, { pan: node.pan }];
    }
    default:
      throw new TypeError("not a kind of node");
  }
}

/**
 * Fill `voice` with a graph's nodes, set to sound from `when`, and return its output.
 * @param {BaseAudioContext} context @param {Graph} graph @param {AudioBuffer} noise
 * @param {number} when @param {Voice} voice
 */
function build(context, graph, noise, when, { nodes, sources }) {
  for (const described of atMost(graph.nodes, MOST_NODES)) {
    const [node, params] = createNode(context, described, noise);
    // Only earlier nodes are in the list, so a graph cannot feed back into itself.
    for (const input of atMost(described.inputs, MOST_NODES)) nodes[input].connect(node);
    for (const [name, param] of Object.entries(params)) {
      const { ramps, inputs } = described.params[name];
      for (const [kind, value, at] of atMost(ramps, MOST_RAMPS)) {
        const ramp = RAMPS.get(kind);
        if (!ramp) throw new TypeError("not a kind of ramp");
        param[ramp](value, when + at);
      }
      for (const input of atMost(inputs, MOST_NODES)) nodes[input].connect(param);
    }
    nodes.push(node);
  }

  const end = when + Math.min(graph.seconds, LONGEST_SECONDS);
  const level = new GainNode(context, { gain: Math.min(Math.abs(graph.loudness), HEADROOM) });
  level.gain.setValueAtTime(level.gain.value, Math.max(when, end - RELEASE_SECONDS));
  level.gain.linearRampToValueAtTime(0, end);
  nodes[nodes.length - 1].connect(level);
  nodes.push(level);

  for (const node of nodes) {
    if (node instanceof AudioBufferSourceNode) node.start(when, graph.offset * NOISE_SECONDS);
    else if (node instanceof OscillatorNode) node.start(when);
    else continue;
    sources.push(node);
    node.stop(end);
  }
  return level;
}

/** Where voices meet: however many there are, what leaves stays under full scale. */
function createLimiter(/** @type {BaseAudioContext} */ context) {
  const bus = new GainNode(context, { gain: 1 / HEADROOM });
  bus
    // A wave shaper holds its input to ±1, so this pair of nodes cuts off only what is absurd.
    .connect(new WaveShaperNode(context, { curve: new Float32Array([-HEADROOM, HEADROOM]) }))
    .connect(
      new DynamicsCompressorNode(context, {
        threshold: -9,
        knee: 0,
        ratio: 20,
        attack: 0,
        release: 0.12,
      }),
    )
    // The compressor adds about 5 dB of its own to everything.
    .connect(new GainNode(context, { gain: 0.8 }))
    .connect(context.destination);
  return bus;
}

/**
 * Plays graphs on any context, an offline one included.
 * @param {BaseAudioContext} context
 */
export function createMixer(context) {
  const { sampleRate } = context;
  const noise = new AudioBuffer({ length: NOISE_SECONDS * sampleRate, sampleRate });
  noise.copyToChannel(
    new Float32Array(noise.length).map(() => 2 * Math.random() - 1),
    0,
  );
  const bus = createLimiter(context);
  /** Oldest first. @type {Set<Voice>} */
  const voices = new Set();

  /** @param {Voice} voice */
  function release(voice) {
    voices.delete(voice);
    for (const source of voice.sources) {
      source.onended = null;
      source.stop();
    }
    for (const node of voice.nodes) node.disconnect();
  }

  return {
    /** @param {unknown} graphs @param {number} when Seconds on the context's clock. */
    play(graphs, when = context.currentTime) {
      if (!Array.isArray(graphs)) return;
      for (const graph of graphs.slice(-MOST_VOICES)) {
        /** @type {Voice} */
        const voice = { nodes: [], sources: [] };
        try {
          build(context, graph, noise, when, voice).connect(bus);
          voice.sources[0].onended = () => release(voice);
        } catch {
          release(voice);
          continue;
        }
        voices.add(voice);
        if (voices.size > MOST_VOICES) release([...voices][0]);
      }
    },
    hush() {
      voices.forEach(release);
    },
  };
}

/** Touch counts as a gesture only when the finger lifts. */
const GESTURES = ["pointerdown", "pointerup", "keydown"];

/** @type {{ context: AudioContext, mixer: ReturnType<typeof createMixer> } | undefined} */
let shared;
/** The speakers that are on. @type {Set<object>} */
const enabled = new Set();

function resume() {
  // Besides "suspended", iOS has "interrupted". A refusal leaves it for the next gesture.
  if (shared?.context.state !== "running") shared?.context.resume().catch(() => {});
}

/** A switch on the page's one AudioContext, which does not exist until the first `enable`. */
export function createSpeaker() {
  const speaker = {
    /** Call it during a click, tap or key press. */
    enable() {
      if (!shared) {
        const context = new AudioContext({ latencyHint: "interactive" });
        shared = { context, mixer: createMixer(context) };
      }
      enabled.add(speaker);
      for (const gesture of GESTURES) addEventListener(gesture, resume, true);
      // Unconditional, because a suspend that was just asked for still reads as "running".
      shared.context.resume().catch(() => {});
    },
    disable() {
      if (!enabled.delete(speaker) || enabled.size) return;
      for (const gesture of GESTURES) removeEventListener(gesture, resume, true);
      shared?.mixer.hush();
      shared?.context.suspend().catch(() => {});
    },
    /** @param {unknown} graphs What `Soundboard.take` returned. */
    play(graphs) {
      // A stopped clock would save sounds up and let them all out when it starts again.
      if (enabled.has(speaker) && shared?.context.state === "running") shared.mixer.play(graphs);
    },
  };
  return speaker;
}
