// The build writes this module, as it alone knows the hashed names.

export interface Asset {
  url: URL;
  bytes: number;
  /** The first hexadecimal digits of the digest. */
  sha256: string;
}

/** The worker's script, with Pyodide's JavaScript in it. */
export const worker: Asset;
/** The interpreter, as WebAssembly. */
export const python: Asset;
/** The parts of the standard library and of NumPy that the scenes import. */
export const stdlib: Asset;
export const numpy: Asset;
/** The wheel, as bytecode. */
export const offcut: Asset;
/** The rest of the standard library and of NumPy, and micropip. */
export const library: Asset;
