/** Text from Python, which may be running a stranger's script. */
export function textOf(value: unknown, longest = 600): string {
  return typeof value === "string" ? value.slice(0, longest) : "";
}
