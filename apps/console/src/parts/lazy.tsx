import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Waiting } from './states.js';

/** A part whose code is fetched when it is first shown. React's own `lazy` holds each one back for 300 ms. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: ReactNode = <Waiting />,
) {
  let fetched: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [Part, setPart] = useState(() => fetched);
    useEffect(() => {
      // Thrown while rendering, a failure reaches the page's error boundary.
      const fail = (error: unknown) =>
        setPart(() => {
          throw error;
        });
      load().then((code) => setPart(() => (fetched = code.default)), fail);
    }, []);
    return Part ? <Part {...props} /> : meanwhile;
  };
}
