import type { Services } from '@warrant/platform';

export const SERVICES = {
  gateway: async () => (await import('@warrant/gateway')).GatewayModule,
  orchestrator: async () => (await import('@warrant/orchestrator')).OrchestratorModule,
  worker: async () => (await import('@warrant/worker')).WorkerModule,
  'tool-executor': async () => (await import('@warrant/tool-executor')).ToolExecutorModule,
  hitl: async () => (await import('@warrant/hitl')).HitlModule,
  memory: async () => (await import('@warrant/memory')).MemoryModule,
} satisfies Required<Services>;

export type ServiceName = keyof typeof SERVICES;
