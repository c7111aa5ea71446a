/** `offcut.scenes.public_names()`, filled in by the build. */
declare const OFFCUT_NAMES: { scenes: string[]; params: string[]; actions: string[] };
