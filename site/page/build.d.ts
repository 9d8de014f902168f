// The build writes build.js.

type File = { name: string; bytes: number };

export const VERSION: string;
export const ENGINE: File;
export const IMAGE: File & { unpackedBytes: number };
/** Where each function that uses vectors starts and ends in the engine. */
export const VECTOR_FUNCTIONS: [number, number][];
