export { ensureBinaries, findBinary } from './binaries.js';
export { addDocument, follow, runMission, type Decider, type Run } from './drive.js';
export { serveLoopback, type Loopback } from './loopback.js';
export { eventually, freePort, Process } from './processes.js';
export {
  createSandbox,
  runSql,
  sharedServers,
  startServers,
  type Sandbox,
  type Servers,
  type ServerUrls,
} from './servers.js';
export { Calling, StandInModel, streamChunk, type ModelCall, type Script } from './stand-in-model.js';
export { StandInPubmed, type Paper } from './stand-in-pubmed.js';
export { cleanEnvironment, entryPoint, serviceOf, Warrant, type WarrantOptions } from './warrant.js';
