import { capitalise, type SessionSource } from '@warrant/contracts';
import { sentencesOf } from '@warrant/evidence';
import { quote } from '../../cells.js';
import type { Entry } from '../../worker.js';

export type Value = Entry & { bare: true };

/**
 * The outside tools write a registry's record as sentences of a fixed form. For each sentence of that form, this gives
 * the pattern's groups, each as a claim that cites the sentence. So a table of them needs no model, and every cell opens.
 */
export const valuesIn = (source: SessionSource, form: RegExp): Value[][] =>
  sentencesOf(source.snapshot).flatMap((sentence) => {
    const groups = sentence.role !== 'heading' && form.exec(sentence.text)?.slice(1);
    const quotation = groups && quote(source, [sentence]);
    return quotation
      ? [groups.map((text): Value => ({ ...quotation, text: capitalise(text), bare: true }))]
      : [];
  });
