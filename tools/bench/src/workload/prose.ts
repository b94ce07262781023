import { createHash } from 'node:crypto';

type Random = () => number;

const CONSONANTS = 'b c ch d f g h k l m n nt p ph pr r s st t tr v x z'.split(' ');
const VOWELS = 'a e i o u y ia ou'.split(' ');
const VOCABULARY_SIZE = 20_000;

/** Slots: D the drug, T a technical term, N a count, P a percentage, R a ratio. */
const SENTENCES = {
  opening: [
    'The effect of D on T in people with T remains uncertain.',
    'D acts on T, but its safety in T has not been established.',
    'Earlier work linked D with T, T and T.',
  ],
  methods: [
    'We randomly assigned N adults with T to D or placebo for N days.',
    'This cohort followed N users of D, matched for T and T.',
    'Response to D was assessed by T, with T as a secondary outcome.',
  ],
  results: [
    'The rate of T was P with D and P with placebo (hazard ratio R).',
    'Among N participants with T, D lowered T by P.',
    'Serious T occurred in P of those given D, mostly with T.',
    'D was associated with T (odds ratio R) after adjustment for T.',
    'No difference in T or T was seen after N days of D.',
    'Adverse events that led N patients to leave the D group included T and T.',
  ],
  closing: [
    'D improved T, although T limits this conclusion.',
    'Further trials of D in T are needed to clarify T.',
  ],
};
const OUTLINE = [
  ...['opening', 'methods', 'methods'],
  ...['results', 'results', 'results', 'results', 'results', 'closing'],
] as (keyof typeof SENTENCES)[];

/** Park and Miller's generator, so that a seed gives the same text on every machine. */
function seeded(seed: string): Random {
  const modulus = 2 ** 31 - 1;
  let state = 1 + (createHash('sha256').update(seed).digest().readUInt32BE() % (modulus - 1));
  return () => (state = (state * 48_271) % modulus) / modulus;
}

const pick = (list: string[], share: number) => list[Math.floor(share * list.length)] ?? '';
const repeat = (least: number, most: number, random: Random, make: () => string) =>
  Array.from({ length: least + Math.floor(random() * (most - least + 1)) }, make);

const coining = seeded('vocabulary');
const VOCABULARY = Array.from({ length: VOCABULARY_SIZE }, () =>
  repeat(1, 4, coining, () => pick(CONSONANTS, coining()) + pick(VOWELS, coining())).join(''),
);

/** A title and an abstract. Words are drawn so that the text compresses about as well as real abstracts do. */
export function writePaper(drug: string, seed: string): { title: string; abstract: string } {
  const random = seeded(seed);
  const slots: Record<string, () => string> = {
    D: () => drug,
    T: () => repeat(5, 8, random, () => pick(VOCABULARY, random() ** 2)).join(' '),
    N: () => String(20 + Math.floor(random() * 900)),
    P: () => `${(random() * 60).toFixed(1)}%`,
    R: () => (0.4 + random() * 2).toFixed(2),
  };
  const fill = (pattern: string) =>
    pattern
      .replace(/\b[DTNPR]\b/g, (slot) => slots[slot]?.() ?? slot)
      .replace(/^./, (initial) => initial.toUpperCase());
  return {
    title: fill('Safety of D in T'),
    abstract: OUTLINE.map((part) => fill(pick(SENTENCES[part], random()))).join(' '),
  };
}
