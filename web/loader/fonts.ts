import faces from "./faces.js";

export type Family = "Caprasimo" | "Nunito" | "JetBrains Mono";

const registered = new Map<Family, Promise<void>>();

/**
 * Adds one of our families to the document, and resolves when its regular Latin face can be drawn.
 * Other weights and letters load when they are used. After a failure, the next call tries again.
 */
export function loadFont(family: Family): Promise<void> {
  const loading = registered.get(family) ?? register(family);
  registered.set(family, loading);
  return loading;
}

async function register(family: Family): Promise<void> {
  const ours = faces
    .filter((face) => face.family === family)
    .map(
      ({ url, weight, unicodeRange }) =>
        new FontFace(family, `url("${url}")`, { weight, unicodeRange, display: "swap" }),
    );
  for (const face of ours) document.fonts.add(face);
  try {
    await document.fonts.load(`1em "${family}"`);
  } catch (cause) {
    for (const face of ours) document.fonts.delete(face);
    registered.delete(family);
    throw new Error(`The font ${family} could not be loaded.`, { cause });
  }
}
