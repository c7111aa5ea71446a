/**
 * Sets text and decodes images for Python, which has neither the page's fonts nor its decoders.
 * The requests are declared in offcut/pictures.py. They may come from a stranger's script.
 *
 * @typedef {{ width: number, height: number, data: Uint8ClampedArray }} Picture
 * @typedef {{ element?: Element | null, credentials?: RequestCredentials }} Surroundings
 * @typedef {Record<string, unknown>} Request
 */

const LONGEST_TEXT = 4000;
const LONGEST_SIDE = 8192;
const MOST_PIXELS = 8_000_000;
const MOST_FILE_BYTES = 20_000_000;
const MOST_FILE_PIXELS = 64_000_000;
/** Text is first measured at this size, which no engine rounds much or caps. */
const TRIAL_SIZE = 500;
/** After this, text is set in whatever font there is. */
const FONT_WAIT_MS = 3000;
const IMAGE_WAIT_MS = 20_000;

const RIGHT_TO_LEFT =
  /^\P{L}*(?=\p{L})[\p{scx=Arab}\p{scx=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/**
 * Make the picture that a request describes, or reject with the reason.
 * @param {Request} request
 * @param {Surroundings} [surroundings]
 * @returns {Promise<Picture>}
 */
export async function picture(request, { element = null, credentials = "omit" } = {}) {
  if (request.kind === "lettering") return lettering(request, element);
  if (request.kind === "photo") return photo(request, credentials);
  throw new Error('a picture\'s kind must be "lettering" or "photo"');
}

/**
 * The way a line reads: as the element's `dir` says, else by its first letter, else as the page.
 * @param {string} text
 * @param {Element | null} element
 * @returns {"ltr" | "rtl"}
 */
function direction(text, element) {
  const stated = element?.getAttribute("dir")?.toLowerCase();
  if (stated === "ltr" || stated === "rtl") return stated;
  if (/\p{L}/u.test(text)) return RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
  return element && getComputedStyle(element).direction === "rtl" ? "rtl" : "ltr";
}

/**
 * @param {Request} request
 * @param {Element | null} element
 */
async function lettering(request, element) {
  const text = String(request.text);
  if (text.length > LONGEST_TEXT) {
    throw new Error(`text must have at most ${LONGEST_TEXT} characters, got ${text.length}`);
  }
  const lines = text.split("\n");
  const family = fontFamily(String(request.font).slice(0, LONGEST_TEXT), element);
  const weight = bounded(request, "weight", 1000);
  const widest = bounded(request, "width", Number.MAX_VALUE);
  const largest = bounded(request, "size", LONGEST_SIDE);
  let size = TRIAL_SIZE;

  // The text picks which of a family's files are needed. One that fails leaves the fallback.
  const loading = document.fonts.load(`${weight} 16px ${family}`, text).catch(() => {});
  await Promise.race([loading, new Promise((done) => setTimeout(done, FONT_WAIT_MS))]);

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string} line
   */
  const setType = (context, line) => {
    context.canvas.lang = element?.closest("[lang]")?.getAttribute("lang") ?? "";
    context.font = `${weight} ${size}px ${family}`;
    context.direction = direction(line, element);
    context.textAlign = "center";
    return context;
  };
  const ruler = sheet(1, 1);
  const measure = () => lines.map((line) => setType(ruler, line).measureText(line));
  size = Math.min(largest, (size * widest) / Math.max(...measure().map((line) => line.width)));

  // Baselines lie where CSS puts them with `line-height: 1`.
  const inks = measure();
  const baseline = (inks[0].fontBoundingBoxAscent - inks[0].fontBoundingBoxDescent) / 2;
  /** @param {number} row */
  const drop = (row) => baseline + (row - (lines.length - 1) / 2) * size;
  let [across, down] = [0, 0];
  for (const [row, ink] of inks.entries()) {
    across = Math.max(across, ink.width / 2, ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight);
    const top = ink.actualBoundingBoxAscent - drop(row);
    down = Math.max(down, top, ink.actualBoundingBoxDescent + drop(row));
  }
  // Engines round large glyphs' bounds, and some leave out a synthetic bold.
  const spare = 2 + size / 25;
  [across, down] = [Math.ceil(across + spare), Math.ceil(down + spare)];

  const context = sheet(2 * across, 2 * down);
  context.fillStyle = String(request.color);
  for (const [row, line] of lines.entries()) {
    setType(context, line).fillText(line, across, down + drop(row));
  }
  return pixels(context);
}

/**
 * A font-family list that a canvas can use: without `inherit` or variables.
 * @param {string} font
 * @param {Element | null} element
 */
export function fontFamily(font, element) {
  const style = getComputedStyle(element ?? document.documentElement);
  const family = /^\s*(inherit)?\s*$/i.test(font)
    ? style.fontFamily
    : font.replace(/var\(\s*(--[\w-]+)\s*\)/g, (_, name) => style.getPropertyValue(name));
  // A name such as Source Sans 3 is valid only in quotes, which people leave out.
  const quoted = family.replace(/(?<=^|,)\s*([\w -]* \d[\w -]*?)\s*(?=,|$)/g, '"$1"');
  if (CSS.supports("font", `16px ${quoted}`)) return quoted;
  throw new Error(`font must be a CSS font-family list or "inherit", got "${brief(font)}"`);
}

/**
 * @param {Request} request
 * @param {RequestCredentials} credentials
 */
async function photo(request, credentials) {
  const source = String(request.source).trim();
  const boxWidth = bounded(request, "width", LONGEST_SIDE);
  const boxHeight = bounded(request, "height", LONGEST_SIDE);
  const signal = AbortSignal.timeout(IMAGE_WAIT_MS);
  const late = new Promise((_, reject) => signal.addEventListener("abort", reject));
  const make = async () => draw(await download(source, credentials, signal), boxWidth, boxHeight);
  try {
    return await Promise.race([make(), /** @type {Promise<never>} */ (late)]);
  } catch (error) {
    const cause = signal.aborted
      ? `it took more than ${IMAGE_WAIT_MS / 1000} s`
      : /** @type {Error} */ (error).message;
    throw new Error(`could not use the image "${brief(source)}": ${cause}`);
  }
}

/**
 * @param {string} source
 * @param {RequestCredentials} credentials
 * @param {AbortSignal} signal
 */
async function download(source, credentials, signal) {
  const url = new URL(source, document.baseURI);
  if (!["http:", "https:", "data:", "blob:"].includes(url.protocol)) {
    throw new Error("its address must be an http, https, data or blob URL");
  }
  const response = await fetch(url, { credentials, signal }).catch(async () => {
    // A CORS refusal looks like a dead network, except that a request for no content succeeds.
    await fetch(url, { method: "HEAD", mode: "no-cors", credentials: "omit", signal }).catch(() => {
      throw new Error("it could not be fetched; check the address and the page's connect-src");
    });
    throw new Error("CORS forbids it; its server must send Access-Control-Allow-Origin");
  });
  if (!response.ok) {
    const missing = response.status === 404 ? " (not found)" : "";
    throw new Error(`the server answered HTTP ${response.status}${missing}`);
  }
  const reader = response.body?.getReader();
  const stated = Number(response.headers.get("Content-Length"));
  const chunks = [];
  let bytes = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    bytes += part.value.length;
    if (Math.max(bytes, stated) > MOST_FILE_BYTES) {
      void reader?.cancel();
      throw new Error(`it is larger than the limit of ${MOST_FILE_BYTES / 1e6} MB`);
    }
  }
  // Browsers know other formats by their content, but SVG only by its type, often sent wrong.
  const file = new Blob(chunks);
  const markup = /^\s*</.test(await file.slice(0, 1024).text());
  return markup ? file.slice(0, file.size, "image/svg+xml") : file;
}

/**
 * @param {Blob} file
 * @param {number} boxWidth
 * @param {number} boxHeight
 */
async function draw(file, boxWidth, boxHeight) {
  const undecodable = () => {
    throw new Error("it could not be decoded as PNG, JPEG, WebP or SVG");
  };
  const image = new Image();
  const url = URL.createObjectURL(file);
  try {
    // Loading reads only the header, so a huge image is refused before it is decoded.
    await new Promise((onload, onerror) => {
      Object.assign(image, { onload, onerror, src: url });
    }).catch(undecodable);
    const [width, height] = [image.naturalWidth || boxWidth, image.naturalHeight || boxHeight];
    const vector = file.type === "image/svg+xml";
    if (!vector && width * height > MOST_FILE_PIXELS) {
      const limit = `${MOST_FILE_PIXELS / 1e6} megapixels`;
      throw new Error(`it is ${width} by ${height}, larger than the limit of ${limit}`);
    }
    const scale = Math.min(boxWidth / width, boxHeight / height);
    const context = sheet(Math.round(width * scale), Math.round(height * scale));
    // A bitmap is decoded off the main thread, and turned upright.
    const bitmap = vector ? null : await createImageBitmap(file).catch(undecodable);
    context.imageSmoothingQuality = "medium";
    context.drawImage(bitmap ?? image, 0, 0, context.canvas.width, context.canvas.height);
    bitmap?.close();
    return pixels(context);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * A blank canvas to read back from.
 * @param {number} width
 * @param {number} height
 */
function sheet(width, height) {
  if (!(Math.max(width, height) <= LONGEST_SIDE && width * height <= MOST_PIXELS)) {
    const limit = `${LONGEST_SIDE} px a side and ${MOST_PIXELS / 1e6} megapixels`;
    throw new Error(`a picture may have at most ${limit}, got ${width} by ${height}`);
  }
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.max(1, width), Math.max(1, height)];
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no memory left for a canvas");
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @returns {Picture}
 */
function pixels(context) {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height);
  context.canvas.width = 0; // Safari frees a canvas late unless it is emptied
  return { width, height, data };
}

/**
 * @param {Request} request
 * @param {string} name
 * @param {number} most
 */
function bounded(request, name, most) {
  const value = request[name];
  if (typeof value === "number" && value > 0 && value <= most) return value;
  throw new Error(`a picture's ${name} must be above 0 and at most ${most}, got ${brief(value)}`);
}

/** @param {unknown} value */
function brief(value) {
  const text = String(value);
  return text.length > 120 ? `${text.slice(0, 60)}…` : text;
}
