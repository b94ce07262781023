/** Matches any alternative as whole words. White space parts them, `_` is a space, and `…` any ending. */
export function anyWord(alternatives: string): RegExp {
  const options = alternatives
    .trim()
    .split(/\s+/)
    .join('|')
    .replaceAll('_', ' ')
    .replaceAll('…', '[a-z]{0,20}');
  return new RegExp(`\\b(?:${options})\\b`, 'i');
}

export const HARM = anyWord(`
  adverse side[-_]effects? (?<!(?:known|established|proven|its)_)(?:un)?safe(?:ty|ly|r)? harm(?:s|ful)? [a-z]{0,12}toxic(?:ity|ities)? tolera(?:ted|bility)
  complications? bleed… ha?emorrhag… hypoglyca?emi… acidosis malformations? teratogen… overdos…
  (?:liver|kidney|renal|hepatic|tissue)_(?:injury|failure|damage) myopathy rhabdomyolysis necrosis(?!_factor)
  nausea vomiting diarrho?ea somnolence rash dizziness anaphyla… suicid…
  (?:increased|higher|excess|elevated|greater)_risks? more_(?:common|frequent)(?:ly)?`);

/** The marks of a measured effect, as opposed to a bare count. */
export const ESTIMATE =
  /\b(?:CI|OR|HR|RR|SMD)\b|\b[Pp] ?[<=>≤]|confidence interval|(?:odds|hazard|risk|rate) ratio|relative risk/;

export const FIGURE = /\d ?(?:%|percent|-?fold|times\b)|\b\d+(?: of |\/)\d/;

export const TOO_SHORT_TO_SAY_MUCH = /^\D{0,50}$/;

export const COMPARISON = anyWord(`
  than compared versus vs placebo (?:non-?)?significant(?:ly)? differen… reduc… increas… decreas… lower… higher
  improv… associated fell rose`);

export const VERDICT = anyWord(`
  suggests? indicates? supports? conclude demonstrates? shows? recommend… (?:in)?effective benefits? outweighs?
  (?:does|do|did|was|were|is|are)_not no_(?:evidence|significant|effect) reduc… increas… associated prevents? improv…`);

export const CALL_FOR_RESEARCH = new RegExp(
  String.raw`\b(?:further|future|additional|more|larger) (?:[\w-]+ ){0,3}(?:research|stud|trial|work|investigat|data)|` +
    String.raw`\b(?:studies|trials|research)\b.{0,80}\b(?:needed|required|warranted)\b|` +
    String.raw`\bremains? (?:unknown|unclear|uncertain|to be)\b|\b(?:is|are) (?:unknown|unclear)\b`,
  'i',
);

export const weigh = (text: string, signals: [signal: RegExp, weight: number][]): number =>
  signals.reduce((sum, [signal, weight]) => sum + (signal.test(text) ? weight : 0), 0);

/** Highest score first; ties keep their order. */
export function bestFirst<T>(items: T[], score: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, score: score(item) }))
    .sort((first, second) => second.score - first.score)
    .map(({ item }) => item);
}
