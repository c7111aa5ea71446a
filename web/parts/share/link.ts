/** Opens share links. Without one in the address, this is all that a page loads. */

export const PREFIX = "#offcut-v";

/** Apply the link in the page's address to one of its widgets, now and whenever it changes. */
export function openLink(): void {
  const follow = () => {
    const link = location.hash;
    if (!link.startsWith(PREFIX)) return;
    import("./open.ts").then(
      ({ showLink }) => showLink(link),
      (error) => console.warn("Offcut: the link could not be opened.", error),
    );
  };
  addEventListener("hashchange", follow);
  follow();
}
