import type { SessionSource } from '@warrant/contracts';
import { isSafetyStatement, sentencesOf, terms } from '@warrant/evidence';

const HEADING = /^(?:boxed )?warnings?: (.{1,120})$/i;

/** The subjects of the sources' boxed warnings, such as "lactic acidosis", that a text never names. */
export function boxedWarningsUnnamed(text: string, sources: SessionSource[]): string[] {
  const said = new Set(terms(text));
  const subjects = sources.flatMap(({ snapshot }) =>
    sentencesOf(snapshot)
      .filter(isSafetyStatement)
      .flatMap(({ section }) =>
        section.flatMap((heading) => HEADING.exec(heading)?.[1]?.toLowerCase() ?? []),
      ),
  );
  const isNamed = (subject: string) => {
    const words = terms(subject.replace(/\b(?:increased |serious )?risks? of\b/g, ''));
    return words.filter((word) => said.has(word)).length * 2 >= words.length;
  };
  return [...new Set(subjects)].filter((subject) => !subject.split(/[,;]| and /).some(isNamed));
}
