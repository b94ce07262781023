const MB = 1024 * 1024;

export const LIMITS = {
  goalCharacters: 10_000,
  jsonBytes: MB,
  jsonDepth: 64,
  uploadBytes: 100 * MB,
  unpackedBytes: 500 * MB,
  pages: 5_000,
} as const;
