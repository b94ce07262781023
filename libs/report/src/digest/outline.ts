/** Which sentences go under a heading. */
export type Extract =
  /** The few that best answer the question. */
  | { kind: 'lead' }
  /** A label by section. The essentials are its boxed warning and contraindications. */
  | { kind: 'label'; essentials_only?: boolean }
  /** One card a source: for a study its design, main result and conclusion. */
  | { kind: 'cards' }
  /** Those in which a word or phrase starts with a cue: "controvers" finds "controversial". */
  | { kind: 'cues'; cues: string[] }
  /** Those that state a dated event. */
  | { kind: 'timeline' }
  /** None: quoting cannot fill this heading, and the digest says so. */
  | { kind: 'needs_judgement' };

export interface DigestSection {
  heading: string;
  extract: Extract;
}
