import { headers, type MsgHdrs } from '@nats-io/transport-node';
import { context, propagation, ROOT_CONTEXT } from '@opentelemetry/api';

/** Empty while tracing is off. */
export function traceHeaders(): MsgHdrs {
  const carrier = headers();
  propagation.inject(context.active(), carrier, { set: (_, key, value) => carrier.set(key, value) });
  return carrier;
}

export function inSendersTrace<Result>(carrier: MsgHdrs | undefined, act: () => Result): Result {
  const getter = { keys: () => carrier?.keys() ?? [], get: (_: unknown, key: string) => carrier?.get(key) };
  return context.with(propagation.extract(ROOT_CONTEXT, carrier, getter), act);
}
