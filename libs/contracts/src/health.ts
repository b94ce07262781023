import { z } from 'zod';

export const ServiceName = z.enum(['gateway', 'orchestrator', 'worker', 'tool-executor', 'hitl', 'memory']);
export type ServiceName = z.infer<typeof ServiceName>;

export const Dependency = z.enum(['postgres', 'nats', 'redis']);
export type Dependency = z.infer<typeof Dependency>;

export const ServiceHealth = z.object({
  service: ServiceName,
  /** `unavailable`: it runs, but lacks what `failing` names. `unreachable`: no replica of it answered. */
  status: z.enum(['ready', 'unavailable', 'unreachable']),
  failing: z.array(Dependency),
});
export type ServiceHealth = z.infer<typeof ServiceHealth>;

/** The reply to `GET /api/health`. It holds no address, and nothing of any tenant's. */
export const Health = z.object({
  status: z.enum(['ok', 'degraded']),
  services: z.array(ServiceHealth),
});
export type Health = z.infer<typeof Health>;
