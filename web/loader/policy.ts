// A blocked request fails like any other. Only this event tells that a policy was the cause.

/** How far apart a failure and its violation event may come, in either order. */
const GRACE_MS = 200;

const lastBlocked = new Map<string, number>();

globalThis.document?.addEventListener("securitypolicyviolation", (event) => {
  if (event.disposition === "enforce") lastBlocked.set(event.effectiveDirective, performance.now());
});

/** Whether the page's Content-Security-Policy has just blocked something under `directive`. */
export async function blockedBy(directive: string): Promise<boolean> {
  const failedAt = performance.now();
  await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  return (lastBlocked.get(directive) ?? -Infinity) > failedAt - 5 * GRACE_MS;
}
