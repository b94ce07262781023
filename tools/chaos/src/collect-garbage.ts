// Loaded into each service of a leak run, with --expose-gc, so that the heap can be read without its garbage.
process.on('SIGUSR2', () => globalThis.gc?.());
