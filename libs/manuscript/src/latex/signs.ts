/** Pairs, parted by spaces, of a character and the name of its command. */
const pairs = (list: string): [sign: string, command: string][] =>
  list.split(/\s+/).map((pair) => [pair.charAt(0), pair.slice(1)]);

/** Plain LaTeX has all of these, with no package. */
export const MATH_SIGNS = pairs(
  `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda µmu μmu νnu ξxi πpi ρrho
  σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ∆Delta ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi
  ΨPsi ΩOmega ⩽leq ≤le ≤leq ⩾geq ≥ge ≥geq ≠ne ≠neq ≈approx ∼sim ±pm ×times ÷div ⋅cdot ·cdot ∞infty ∈in ⇑Uparrow ⇓Downarrow ⇒Rightarrow ∶colon →to →rightarrow
  ←leftarrow ↑uparrow ↓downarrow ↔leftrightarrow`,
);

/** BibTeX counts a brace even after a backslash, so braces are named too. */
export const TEXT_SIGNS = pairs(
  `\\textbackslash {textbraceleft }textbraceright ~textasciitilde ^textasciicircum \`textasciigrave <textless
  >textgreater |textbar ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi °textdegree ®textregistered ™texttrademark ©copyright
  £pounds €texteuro §S †dag ‡ddag …dots …ldots ‰textperthousand •textbullet`,
);

/** The commands that put each combining mark on a letter. */
export const ACCENTS = pairs(
  '\u0300` \u0301\' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308" \u030ar \u030bH \u030cv \u0327c',
);

/** The longer of two spellings stands first. */
export const LIGATURES: [sign: string, spelling: string][] = [
  ['—', '---'],
  ['–', '--'],
  ['“', '``'],
  ['”', "''"],
  ['‘', '`'],
];
