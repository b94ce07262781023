import { diffLibrary } from './libraries.js';
import type { TextFile } from './text-file.js';

export interface Change {
  /** Absent for a new file. */
  before?: TextFile;
  after: TextFile;
}

/** A unified diff for `git apply` or `patch -p1`. Files in several encodings are compared as bytes. */
export function diffOf(changes: Change[]): TextFile {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = diffLibrary();
  const encoding = changes.find(({ after }) => after.encoding)?.after.encoding;
  const recoded = (text: string, from?: 'latin1') => Buffer.from(text, from).toString(encoding);
  const patches = changes.map(({ before, after }) => {
    const path = after.path;
    return createTwoFilesPatch(
      before ? `a/${path}` : '/dev/null',
      `b/${path}`,
      recoded(before?.text ?? '', after.encoding),
      recoded(after.text, after.encoding),
      // The tab before each of these tells `patch` where a name with spaces ends.
      'yours',
      'revised',
      { context: 3, headerOptions: FILE_HEADERS_ONLY },
    );
  });
  return { path: 'changes.diff', text: patches.join(''), ...(encoding && { encoding }) };
}
