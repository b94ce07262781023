import { Problem, type InputListing } from '@warrant/contracts';

/** Reads `name=value` by the input's own type. A document is named by its path, as it was given to --files. */
export function inputsFrom(
  pairs: string[],
  listings: InputListing[],
  documents: Map<string, string>,
): Record<string, unknown> {
  const entries = pairs.map((pair) => {
    const [name = '', ...rest] = pair.split('=');
    const type = listings.find((listing) => listing.name === name)?.type;
    if (!type || rest.length === 0) {
      const names = listings.map((listing) => listing.name).join(', ') || 'none';
      throw new Problem('invalid_input', `--input takes name=value. This mission's inputs: ${names}.`);
    }
    return [name, valueOf(rest.join('='), type, documents)] as const;
  });
  return Object.fromEntries(entries);
}

function valueOf(text: string, type: InputListing['type'], documents: Map<string, string>): unknown {
  const items = text.split(text.includes(';') ? ';' : ',').map((item) => item.trim());
  const idOf = (path: string) => documents.get(path) ?? path;
  switch (type) {
    case 'document':
      return idOf(text);
    case 'documents':
      return items.map(idOf);
    case 'number':
      return Number(text);
    case 'list':
    case 'choices':
      return items;
    case 'weights':
      return Object.fromEntries(
        items
          .map((item) => item.split(':'))
          .map(([name = '', weight = '1']) => [name.trim(), Number(weight)]),
      );
    default:
      return text;
  }
}
