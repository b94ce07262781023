import { keysIn, readChapter, type Chapter } from './chapter.js';
import { unspelledIn } from './latex/escape.js';
import { latex } from './latex/latex.js';
import type { TextFile } from './text-file.js';

/** What became of one file. */
export interface Outcome {
  /** As it is handed back: the author's own, unless it is `edited`. */
  file: TextFile;
  status: 'edited' | 'unchanged' | 'rolled_back';
  /** Why the edit was rolled back. */
  faults: string[];
  /** Characters that the edit added and that only XeLaTeX and LuaLaTeX are sure to set. */
  unspelled?: string[];
  /** What was wrong before any edit. */
  before: { faults: string[]; unresolved: string[] };
  /** The keys that it cites, or for a bibliography holds, as it is handed back. */
  keys: string[];
}

export interface Keys {
  before: Set<string>;
  after: Set<string>;
}

/** Reads an edited chapter afresh, and keeps the edit only if it parses and cites exactly what it should. */
export function checked(chapter: Chapter, edited: TextFile, added: string[], known: Keys): Outcome {
  const cited = keysIn(chapter);
  const before = {
    faults: chapter.faults,
    unresolved: [...new Set(cited.filter((key) => !known.before.has(key)))],
  };
  const untouched = { file: chapter.file, before, keys: cited };
  if (added.length === 0) return { ...untouched, status: 'unchanged', faults: [] };

  const reread = readChapter(edited);
  const keys = keysIn(reread);
  const faults = [
    // An edit moves the lines, and it is the author's own file that they will open.
    ...(reread.faults.length > 0 && before.faults.length > 0 ? before.faults : reread.faults),
    ...[...new Set(added)]
      .filter((key) => !known.after.has(key))
      .map((key) => `${key} is not in the bibliography`),
  ];
  if (faults.length === 0 && keys.toSorted().join() !== [...cited, ...added].sort().join())
    faults.push('the new text would not be read as prose with its citation');
  if (faults.length > 0) return { ...untouched, status: 'rolled_back', faults };
  const unspelled = chapter.syntax === latex ? unspelledIn(edited, chapter.file) : [];
  return { file: edited, status: 'edited', faults, unspelled, before, keys };
}
