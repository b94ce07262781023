import { verify } from 'node:crypto';
import { LIMITS, Problem, type Report, type SourceView } from '@warrant/contracts';
import { unzipSync } from 'fflate';
import {
  digestOf,
  digestOfClaim,
  digestOfDraft,
  fingerprintOf,
  MANIFEST,
  PUBLIC_KEY,
  REPORT,
  SIGNATURE,
  sourceFile,
  type Manifest,
} from './manifest.js';

export interface Verification {
  /** Empty when nothing was changed. */
  faults: string[];
  quotes: number;
  /** Of the key that the signature was checked against. */
  fingerprint: string;
  report?: Report;
}

type Files = Map<string, Buffer>;

/**
 * Checks a bundle against a public key, and then quote by quote. With no key it uses the one inside,
 * which shows that the bundle is whole but not who made it.
 */
export function verifyBundle(bytes: Uint8Array, trustedKey?: string): Verification {
  const files = unpack(bytes);
  const [signed, signature, key = ''] = [
    files.get(MANIFEST),
    files.get(SIGNATURE),
    trustedKey ?? files.get(PUBLIC_KEY)?.toString(),
  ];
  if (!signed || !signature)
    throw new Problem(
      'unreadable_file',
      `This is not a Warrant bundle: it lacks ${MANIFEST} or ${SIGNATURE}.`,
    );
  const fingerprint = attempt(() => fingerprintOf(key));
  if (!fingerprint) throw new Problem('unreadable_file', 'The public key is not a key in PEM form.');

  const signedWith = (pem: string) =>
    attempt(() => verify(null, signed, pem, Buffer.from(signature.toString(), 'base64')));
  const ownKey = files.get(PUBLIC_KEY)?.toString() ?? '';
  const cause = signedWith(ownKey)
    ? `the key ${fingerprintOf(ownKey)} signed it, and it was checked against ${fingerprint}. If another installation made it, ask that one for its key.`
    : `${MANIFEST} was changed, or another key signed it.`;
  const faults = signedWith(key) ? [] : [`The signature does not match: ${cause}`];
  const [manifest, report] = [read(files, MANIFEST), read(files, REPORT)] as [Manifest?, Report?];
  // Whoever changed a file may have given it any shape at all.
  const inspected = (name: string, look: () => string[] | undefined) =>
    attempt(look) ?? [`${name} cannot be read.`];
  faults.push(
    ...inspected(MANIFEST, () => manifest && changedFiles(files, manifest)),
    ...inspected(
      REPORT,
      () => manifest && report && [...changedClaims(report, manifest), ...brokenQuotes(report, files)],
    ),
  );
  const quotes = faults.length === 0 ? (report?.claims.flatMap(({ citations }) => citations).length ?? 0) : 0;
  return { faults, quotes, fingerprint, report: faults.length === 0 ? report : undefined };
}

function unpack(bytes: Uint8Array): Files {
  const names = new Set<string>();
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if ((size += originalSize) > LIMITS.unpackedBytes) throw new Error('it unpacks to more than 500 MB');
    // A viewer might open the one that is not checked.
    if (names.has(name)) throw new Error(`it holds ${name} twice`);
    names.add(name);
    return !name.endsWith('/');
  };
  try {
    return new Map(
      Object.entries(unzipSync(bytes, { filter })).map(([name, content]) => [name, Buffer.from(content)]),
    );
  } catch (cause) {
    throw new Problem(
      'unreadable_file',
      `The bundle cannot be read as a zip file: ${(cause as Error).message}.`,
      { cause },
    );
  }
}

function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

const read = (files: Files, name: string): unknown =>
  attempt((): unknown => JSON.parse(files.get(name)?.toString() ?? ''));

function differences(
  what: string,
  signed: Record<string, string>,
  found: [name: string, digest: string][],
): string[] {
  const expected = new Map(Object.entries(signed));
  const names = new Set(found.map(([name]) => name));
  return [
    ...found.flatMap(([name, digest]) =>
      expected.get(name) === digest ? [] : `${what}${name} was ${expected.has(name) ? 'changed' : 'added'}.`,
    ),
    ...[...expected.keys()].flatMap((name) => (names.has(name) ? [] : `${what}${name} was removed.`)),
  ];
}

function changedFiles(files: Files, manifest: Manifest): string[] {
  const covered = [...files].filter(([name]) => name !== MANIFEST && name !== SIGNATURE);
  return differences(
    '',
    manifest.files,
    covered.map(([name, content]) => [name, digestOf(content)]),
  );
}

function changedClaims(report: Report, manifest: Manifest): string[] {
  const faults = differences(
    'The statement ',
    manifest.claims,
    report.claims.map((claim) => [claim.claim_id, digestOfClaim(claim)]),
  );
  const { sign_off } = report;
  return !sign_off || sign_off.sha256 === digestOfDraft(report)
    ? faults
    : [...faults, `This is not the report that ${sign_off.name} signed.`];
}

function brokenQuotes({ claims, sources }: Report, files: Files): string[] {
  const texts = new Map(
    sources.map(({ source_id }) => [
      source_id,
      (read(files, sourceFile(source_id)) as SourceView | undefined)?.text,
    ]),
  );
  return claims.flatMap(({ claim_id, citations }) =>
    citations.flatMap(({ source_id, start, end, quote }) =>
      texts.get(source_id)?.slice(start, end) === quote
        ? []
        : `The statement ${claim_id} quotes "${quote}", which is not at its place in ${source_id}.`,
    ),
  );
}
