/** The Python in a widget's markup. */

export function markupScripts(element: HTMLElement): HTMLScriptElement[] {
  return [...element.querySelectorAll<HTMLScriptElement>(':scope > script[type="text/python" i]')];
}

export async function sourceOf(script: HTMLScriptElement): Promise<string> {
  if (!script.src) return script.text;
  const response = await fetch(script.src);
  if (!response.ok) throw new Error(`${script.src} gave HTTP ${response.status}`);
  return response.text();
}
