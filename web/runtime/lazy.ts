import { STALL_MS } from "../loader/download.ts";

/** A dynamic import that cannot hang, and whose failure says what was lost. */
export function lazily<T>(what: string, module: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) => {
      const advice = "If the site has been updated, reload the page.";
      reject(new Error(`Offcut's script for the ${what} did not load (${cause}). ${advice}`));
    };
    const timer = setTimeout(fail, STALL_MS, "its download stalled");
    module.then(resolve, (error) => fail(error.message)).finally(() => clearTimeout(timer));
  });
}
