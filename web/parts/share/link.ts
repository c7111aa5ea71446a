/** Opens share links. Without one in the address, this is all that a page loads. */

export const PREFIX = "#offcut-v";

/** Apply the link in the page's address to one of its widgets, now and whenever it changes. */
export function openLink(): void {}
