/** The picture service, with Offcut's own fonts at hand. */

import type { Data } from "../element/view.ts";
import { loadFont } from "../loader/fonts.ts";
import { picture } from "../page/pictures.js";

const FAMILIES = ["Caprasimo", "Nunito", "JetBrains Mono"] as const;
/** After this many ms a fallback font is used; a word samples again when the font comes. */
const FONT_WAIT = 3000;

export async function ownPicture(request: Data, element: HTMLElement, sandboxed: boolean) {
  const font = String(request.font).toLowerCase();
  const wanted = FAMILIES.filter((family) => font.includes(family.toLowerCase()));
  const late = new Promise((resolve) => setTimeout(resolve, FONT_WAIT));
  await Promise.race([Promise.allSettled(wanted.map(loadFont)), late]);
  return picture(request as never, { element, credentials: sandboxed ? "omit" : "same-origin" });
}
