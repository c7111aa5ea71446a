/** What a part (a scene's own DOM, the controls, the console) sees of its widget. */

export type Data = Record<string, unknown>;

/** A parameter's declaration, from `Param.describe`. Names are Python's: snake_case. */
export interface Declared {
  name: string;
  kind: string;
  doc: string;
  unit: string;
  allowed: string;
  slider?: [number, number];
  choices?: string[];
}

export interface SceneState {
  /** The built-in scene that this is or extends; null for one written from scratch. */
  scene: string | null;
  /** The Python class's name. */
  title: string;
  seed: number;
  params: Declared[];
  /** `plain` actions need no arguments, so they can be buttons. */
  actions: { name: string; doc: string; plain: boolean }[];
  featured: string[];
  values: Data;
  /** The parameters that were set on purpose. */
  chosen: string[];
}

/** What listeners hear. Python may send only those that runtime/link.ts lists; check their data. */
export interface Topics {
  /** The scene, its seed or a parameter changed. The latest is replayed to a new listener. */
  state: SceneState;
  /** `Scene.status()` changed. Replayed. */
  status: Data;
  /** About twice a second while frames run, and once when they stop. Replayed. */
  readout: { fps: number; alive: number };
  /** Python is starting, running or has failed to. Replayed; a restart goes through "loading". */
  phase: "waiting" | "loading" | "ready" | "failed";
  /** The share of the download done, 0 to 1. Replayed. */
  progress: number;
  /** Replayed. */
  paused: boolean;
  /** `stage.emit`, including "error" with `message` and `traceback`. */
  event: { name: string; detail: Data };
  /** The page set a parameter, which `get` already gives though Python has yet to see it. */
  given: null;
  /** The visitor moved a control, and Python accepted the value. */
  adjusted: { name: string; value: unknown };
  /** Graphs from `Soundboard.take`, sent only after `request("listen", { on: true })`. */
  sounds: Data[];
}

export interface View {
  readonly element: HTMLElement;
  /** The stage's box. It holds the canvas and receives pointer input. */
  readonly surface: HTMLElement;
  /** This part's own container, covering the stage. Only its children take pointer events. */
  readonly over: HTMLElement;
  /** This part's own container below the stage. */
  readonly below: HTMLElement;
  /** Aborts when the part is removed, which also ends its listeners, styles and containers. */
  readonly signal: AbortSignal;
  /** Add a style sheet to the shadow root. `element/paper.css` is always there. */
  style(css: string): void;
  on<K extends keyof Topics>(topic: K, listener: (data: Topics[K]) => void): void;
  on(topic: string, listener: (data: unknown) => void): void;
  /** Tell this widget's other parts something. */
  tell(topic: string, data: unknown): void;
  /** Call Python; see "Messages" in docs/architecture.md. Kept in order until it is ready. */
  request<T = unknown>(op: string, args?: Data): Promise<T>;
  /** Answer Python's `await mount.ask(service, data)`. */
  serve(service: string, answer: (data: Data) => unknown): void;
  /** Run one of the scene's actions. A last argument that is an object gives its options. */
  call<T = unknown>(action: string, ...args: unknown[]): Promise<T>;
  /** Set parameters; rejects, changing nothing, if one is wrong. */
  set(values: Data): Promise<void>;
  /** A parameter's latest value; before Python is ready, what the page gave for it, if anything. */
  get(name: string): unknown;
  pause(paused: boolean): void;
  /** Fire the element's `error` event. */
  report(error: unknown): void;
  /** Start the worker again, keeping every widget's parameters. */
  restart(cause: string): void;
  /** Move this widget, with its parameters, to the opaque-origin worker for good. */
  sandbox(): Promise<void>;
  readonly sandboxed: boolean;
}
