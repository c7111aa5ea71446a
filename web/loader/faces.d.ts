// The build writes this module from the Fontsource packages.

declare const faces: { family: string; weight: string; unicodeRange: string; url: URL }[];
export default faces;
