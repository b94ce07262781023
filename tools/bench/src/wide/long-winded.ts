import type { StatedClaim } from '@warrant/contracts';
import type { ModelCall } from '@warrant/testing';

const SENTENCES_A_CLAIM = 3;

/** A model that writes so many claims. Half of them go into the writer's list, and half into the evidence table. */
export function longWinded(claims: number) {
  let made = 0;
  return ({ name, honest, sentences }: ModelCall) => {
    const fresh = (): StatedClaim | undefined => {
      const [first, stride] = [made % sentences.length, 1 + Math.floor(made++ / sentences.length)];
      const cited = Array.from(
        { length: SENTENCES_A_CLAIM },
        (_, step) => sentences[(first + step * stride) % sentences.length],
      );
      return cited[0] && { ...cited[0], evidence: cited.flatMap((one) => one?.evidence ?? []) };
    };
    const repeated = (example: unknown): unknown[] => {
      const items: unknown[] = [];
      for (const until = made + claims / 2; made < until;)
        items.push(
          JSON.parse(JSON.stringify(example), (_, value: unknown) =>
            value instanceof Object && 'evidence' in value ? fresh() : value,
          ),
        );
      return items;
    };
    const field = { deep_dive_report: 'findings', data_extractor: 'studies' }[name];
    return field ? { ...honest, [field]: repeated((honest[field] as unknown[])[0]) } : honest;
  };
}
