export interface Person {
  family: string;
  /** Initials, as in "J. K.". */
  given: string;
  suffix?: string;
}

const WITH_INITIALS = /^([^,]+?),? ((?:\p{Lu}[. -]{0,2}){1,3})(?: (Jr|Sr|\d[a-z]{2})\.?)?$/u;

/** Reads "Okafor JK" or "Okafor, J. K.". A name without initials may be a group's. */
export function personNamed(name: string): Person | undefined {
  const [, family, initials, suffix] = WITH_INITIALS.exec(name) ?? [];
  if (!family || !initials) return undefined;
  const given = initials
    .replace(/[. ]/g, '')
    .replace(/\p{Lu}/gu, '$&.')
    .replace(/\.(?=\p{Lu})/gu, '. ');
  return { family, given, suffix };
}
