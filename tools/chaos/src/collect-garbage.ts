import { Session } from 'node:inspector';

// Loaded into each service of a leak run. Unlike gc(), this also compacts the heap and gives its free pages back.
process.on('SIGUSR2', () => {
  const session = new Session();
  session.connect();
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
});
