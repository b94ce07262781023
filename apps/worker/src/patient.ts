import type { Attempt } from '@warrant/platform';

/**
 * The same port, but each of its calls waits out an outage by itself. Otherwise a job that met one
 * after its model call would start over, and pay for that call again.
 */
export function patient<Port extends object>(port: Port, { patiently }: Attempt): Port {
  return new Proxy(port, {
    get(_port, name) {
      const member: unknown = Reflect.get(port, name);
      if (typeof member !== 'function') return member;
      return (...values: unknown[]) => {
        const call = () => Reflect.apply(member, port, values) as unknown;
        const first = [call()];
        return first[0] instanceof Promise ? patiently(async () => await (first.pop() ?? call())) : first[0];
      };
    },
  });
}
