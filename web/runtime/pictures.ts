/** The picture service, with Offcut's own fonts at hand. */

import type { Data } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import { picture } from "../page/pictures.js";

const FAMILIES = ["Caprasimo", "Nunito", "JetBrains Mono"] as const;

export async function ownPicture(request: Data, element: HTMLElement, sandboxed: boolean) {
  const font = String(request.font).toLowerCase();
  const wanted = FAMILIES.filter((family) => font.includes(family.toLowerCase()));
  await Promise.allSettled(wanted.map(loadFont));
  return picture(request as never, { element, credentials: sandboxed ? "omit" : "same-origin" });
}
