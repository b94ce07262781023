const PARTICLE = /^(?:van|von|de|der|den|da|del|di|la|le)$/;

/** "Family Initials", from given names spelled out or already cut to initials. */
export function citedName(family: string, given: string): string {
  const initials = given
    .split(/[\s.-]+/)
    .map((part) => (/^\p{Lu}{1,3}$/u.test(part) ? part : (/^\p{Lu}/u.exec(part)?.[0] ?? '')));
  return `${family.trim()} ${initials.join('')}`.trim();
}

/** "Family Initials", from "Given Family", "Family, Given" or a name that is already in that form. */
export function personName(name: string): string {
  const [family = '', given] = name.split(',');
  if (given !== undefined) return citedName(family, given);
  if (/\p{Ll} \p{Lu}{1,3}$/u.test(name)) return name;
  const parts = name.split(' ');
  const particle = parts.findIndex((part) => PARTICLE.test(part));
  const cut = particle > 0 ? particle : -1;
  return citedName(parts.slice(cut).join(' '), parts.slice(0, cut).join(' '));
}
