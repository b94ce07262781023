import { Volatile } from './volatile.js';

export async function openVolatile(url: string | undefined, namespace: string): Promise<Volatile> {
  if (!url) return new Volatile();
  const { RedisVolatile } = await import('./redis-volatile.js');
  return RedisVolatile.connect(url, namespace);
}
