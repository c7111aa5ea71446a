/** The open console: a toolbar over the script pane and the REPL. */

import { button, make } from "../../element/dom.ts";
import type { Data, View } from "../../element/view.ts";
import { loadFont } from "../../loader/fonts.ts";
import { mountTools } from "../share/tools.ts";
import { textOf } from "../untrusted.ts";
import css from "./console.css";
import { Log } from "./log.ts";
import { Prompt } from "./prompt.ts";
import { run } from "./python.ts";
import { Sheets } from "./sheets.ts";
import { type Code, Store } from "./store.ts";

/** Milliseconds for which Python may ignore Stop before a restart is offered. */
const PATIENCE = 1500;

const KEYS =
  "Ctrl+Enter runs the script · Tab completes · ↑ recalls · Ctrl+C stops · Esc then Tab leaves";

export class Panel {
  readonly element = make("div", { class: "console", role: "group" });
  readonly #log = new Log();
  readonly #prompt: Prompt;
  readonly #sheets: Sheets;
  readonly #stop = button("Stop", "console-stop", () => this.#pressStop());
  readonly #status = make("span", { class: "console-status" });
  /** Aborts when the code that is waiting for `input()` has gone. */
  #asking = new AbortController();
  #stopping: "no" | "asked" | "ignored" = "no";
  /** The scene that Reset returns to. After a restart Python knows only the one it was left with. */
  #home: unknown;

  constructor(
    private readonly view: View,
    private readonly reveal: () => Promise<unknown>,
  ) {
    view.style(css);
    // The system's fonts will do if these fail.
    void Promise.allSettled([loadFont("JetBrains Mono"), loadFont("Nunito")]);
    const store = new Store(view.element);
    const log = this.#log;
    this.#sheets = new Sheets(view, store, (code) => {
      if (!code.text.trim()) log.write("note", "The script is empty. The menu has examples.");
      return this.#run("console.script", code);
    });
    const push = (code: Code) => {
      log.echo(code.text);
      void this.#run("console.push", code);
    };
    this.#prompt = new Prompt(view, store, push, () => log.clear());

    const sheets = this.#sheets;
    const reset = button("Reset", "console-reset", () => this.#reset());
    const tools = make("div", { class: "console-tools" }, reset);
    const toolbar = make(
      "div",
      { class: "console-toolbar" },
      button("Run", "console-run", () => sheets.run()),
      this.#stop,
      sheets.menu,
      tools,
    );
    const repl = make("div", { class: "console-repl" }, log.element, this.#prompt.element);
    const keys = make("span", { id: "console-keys" }, KEYS);
    const foot = make("div", { class: "console-foot" }, keys, this.#status);
    this.element.setAttribute("aria-label", "Python console");
    this.element.append(
      toolbar,
      make("div", { class: "console-panes" }, sheets.element, repl),
      foot,
    );
    view.below.append(this.element);
    mountTools(view, tools, {
      get: () => sheets.text,
      set: (text) => {
        sheets.text = text;
      },
      run: () => sheets.run(),
    });

    log.element.addEventListener("click", ({ target }) => {
      if (target === log.element && !String(getSelection())) this.focus();
    });
    this.#guardKeys(repl);
    this.#listen();
  }

  focus(): void {
    this.#prompt.focus();
  }

  offer(source: string): void {
    this.#sheets.offer(source);
  }

  /** Show the page's own code for editing. A sandboxed worker could have sent the same topic. */
  edit(source: string): void {
    this.#sheets.edit(source, this.view.sandboxed);
  }

  #guardKeys(repl: HTMLElement): void {
    repl.addEventListener("keydown", ({ ctrlKey, key }) => {
      if (ctrlKey && key === "c" && !String(getSelection())) void this.#interrupt();
    });
    // From outside the shadow root an editor looks like any element, so a host page's
    // single-key shortcuts would fire while the visitor types.
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.element.addEventListener(type, (event) => {
        if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
      });
    }
  }

  #listen(): void {
    const { view } = this;
    const log = this.#log;
    view.on("output", (data) => log.receive(data));
    view.on("running", (running) => this.#showRunning(running === true));
    view.on("event", ({ name, detail }) => {
      if (name !== "error") return;
      const [message, traceback] = [textOf(detail.message, 3000), textOf(detail.traceback, 9000)];
      // The message repeats the traceback's last line, and says what was switched off.
      const steps = traceback.trimEnd().split("\n").slice(0, -1);
      log.write("err", `${[...steps, message].join("\n")}\n`);
    });
    view.on("adjusted", async ({ name }) => {
      const line = await view.request("console.line", { name }).catch(() => "");
      if (line) log.match(name, textOf(line, 2000));
    });
    view.serve("input", async ({ question }) => {
      const { signal } = this.#asking;
      await this.reveal();
      return signal.aborted ? null : log.ask(textOf(question, 2000), signal);
    });
    view.serve("console.home", (home) => {
      this.#home = home;
    });

    let opened = false;
    view.on("phase", async (phase) => {
      this.#showRunning(false);
      if (phase !== "ready") {
        this.#status.textContent =
          phase === "failed" ? "Python could not start" : "Starting Python…";
        return;
      }
      if (opened) {
        const where = view.sandboxed ? " in the sandbox" : "";
        log.write(
          "note",
          `Python started afresh${where}. Parameters, scripts and history are kept.`,
        );
      }
      const hello = await this.#request("console.attend");
      if (opened || !hello) return;
      opened = true;
      this.#home ??= Object(hello).home;
      this.#sheets.setExamples(Object(hello).examples, view.sandboxed);
      log.write("note", textOf(Object(hello).banner, 500));
    });
    // A widget that loads on demand takes this as the demand.
    void this.#request("stats");
  }

  #showRunning(running: boolean): void {
    this.element.classList.toggle("running", running);
    this.#status.textContent = running ? "Running…" : this.view.sandboxed ? "Sandboxed" : "";
    if (!running) this.#stopAsking();
  }

  #stopAsking(): void {
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  #run(op: string, code: Code): Promise<number | undefined> {
    return run(this.view, op, code).catch((error) => this.#fail(error));
  }

  #request(op: string, args?: Data): Promise<unknown> {
    return this.view.request(op, args).catch((error) => this.#fail(error));
  }

  #fail(error: unknown): undefined {
    // The loss of the worker has been told already, as an error event.
    const { name, message } = Object(error);
    if (name === "PythonError") this.#log.write("err", `${textOf(message, 3000)}\n`);
  }

  #pressStop(): void {
    if (this.#stopping === "ignored") this.view.restart("it did not stop when asked");
    else void this.#interrupt();
  }

  async #interrupt(): Promise<void> {
    if (this.#stopping !== "no") return;
    this.#stopping = "asked";
    const timer = setTimeout(() => {
      this.#stopping = "ignored";
      this.#stop.textContent = "Restart Python";
      this.#status.textContent = "Stopping… Restarting is quicker, but forgets your variables.";
    }, PATIENCE);
    await this.view.request("console.stop").catch(() => {}); // a restart has stopped it too
    clearTimeout(timer);
    this.#stopping = "no";
    this.#stop.textContent = "Stop";
    this.#stopAsking();
  }

  async #reset(): Promise<void> {
    await this.#request("console.reset", { home: this.#home });
    this.view.tell("reset", true);
  }
}
