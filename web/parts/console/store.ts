/** A widget's scripts and history, kept across reloads. docs/console.md gives the format. */

/** Code, and whether any of it may have come from a link. Such code runs only in the sandbox. */
export interface Code {
  text: string;
  foreign: boolean;
}

/** A script. `original` is what a link or an example gave, so that edits can be told from it. */
export interface Sheet extends Code {
  original?: string;
}

interface Saved {
  version: 1;
  /** The name of the sheet that was showing. */
  open: string;
  sheets: Record<string, Sheet>;
  /** Oldest first. */
  history: Code[];
}

const MOST_HISTORY = 200;
const LONGEST_ENTRY = 20_000;

/** Only code that says in so many words that it is not foreign is trusted. */
function asSheet(data: unknown): Sheet | undefined {
  const { text, foreign, original } = Object(data);
  if (typeof text !== "string") return undefined;
  return { text, foreign: foreign !== false, ...(typeof original === "string" && { original }) };
}

function parse(text: string | null): Saved {
  let data: Record<string, unknown> = {};
  try {
    data = Object(JSON.parse(text ?? "{}"));
  } catch {
    // Damaged, so there is nothing to keep.
  }
  if (data.version !== undefined && data.version !== 1) throw new Error("a later format");
  const sheets = Object.entries(Object(data.sheets)).map(([name, one]) => [name, asSheet(one)]);
  return {
    version: 1,
    open: typeof data.open === "string" ? data.open : "draft",
    sheets: Object.fromEntries(sheets.filter(([, sheet]) => sheet)),
    history: (Array.isArray(data.history) ? data.history : []).flatMap((one) => asSheet(one) ?? []),
  };
}

/** Tells apart the widgets of one page: by id, or else by order. */
function nameOf(element: HTMLElement): string {
  const root = element.getRootNode() as ParentNode;
  return element.id || String([...root.querySelectorAll(element.localName)].indexOf(element));
}

export class Store {
  saved: Saved = parse(null);
  /** False when storage is blocked, full or in a later format; then all stays in memory. */
  lasting = true;
  readonly #key: string;

  constructor(element: HTMLElement) {
    const page = location.pathname.replace(/index\.html$/, "");
    this.#key = `offcut.console:${page}#${nameOf(element)}`;
    try {
      this.saved = parse(localStorage.getItem(this.#key));
    } catch {
      this.lasting = false;
    }
  }

  show(name: string): void {
    this.#change((saved) => {
      saved.open = name;
    });
  }

  keep(name: string, sheet: Sheet | undefined): void {
    this.#change(({ sheets }) => {
      if (sheet) sheets[name] = sheet;
      else delete sheets[name];
    });
  }

  /** Each sheet is judged as it is stored now, since another tab may have edited it. */
  drop(unwanted: (name: string, sheet: Sheet) => boolean): void {
    this.#change(({ sheets }) => {
      for (const [name, sheet] of Object.entries(sheets)) {
        if (unwanted(name, sheet)) delete sheets[name];
      }
    });
  }

  remember(entry: Code): void {
    if (entry.text.length > LONGEST_ENTRY) return;
    this.#change((saved) => {
      const others = saved.history.filter(({ text }) => text !== entry.text);
      saved.history = [...others, entry].slice(-MOST_HISTORY);
    });
  }

  /** Changes what is stored now, not a copy of it, so that another tab's work is not undone. */
  #change(edit: (saved: Saved) => void): void {
    edit(this.saved);
    try {
      const stored = parse(localStorage.getItem(this.#key));
      edit(stored);
      localStorage.setItem(this.#key, JSON.stringify(stored));
      this.lasting = true;
    } catch {
      this.lasting = false;
    }
  }
}
