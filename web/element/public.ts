/** The element's interface, whatever its scene. These types are copied into offcut.d.ts. */

export interface Stats {
  /** Frames painted so far. */
  frames: number;
  /** Pieces on the stage. */
  alive: number;
  /** The median time that Python spent on recent frames. */
  frameMs: number;
  /** The size of Python's heap, which all widgets on a page share. */
  heapBytes: number;
}

export interface StageElement<Scene extends string = string> extends HTMLElement {
  /** Null while a scene written from scratch is showing. */
  scene: Scene | null;
  /** The same seed and the same calls give the same picture. Random unless set. */
  seed: number;
  controls: boolean;
  console: boolean;
  /** Whether to show the tab that turns sound on. */
  sound: boolean;
  /** A lazy widget loads Python when it nears the screen, or when a script first needs it. */
  loading: "lazy" | "eager";
  /** Resolves when the scene is running, and rejects if loading fails. */
  readonly ready: Promise<void>;
  readonly paused: boolean;
  pause(): void;
  resume(): void;
  /** Load again after a failure. */
  retry(): Promise<void>;
  /** Run Python with `stage`, `scene` and `np` bound, giving its last expression as plain data. */
  run(source: string): Promise<unknown>;
  stats(): Promise<Stats>;
}
