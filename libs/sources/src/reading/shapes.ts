import { z } from 'zod';
import { tidy } from './text.js';

/** Providers leave out whatever they do not know, so nearly every member of a reply is optional. */

export const text = z
  .string()
  .nullish()
  .transform((value) => tidy(value ?? '') || undefined);

export const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

export const texts = list(z.string().transform(tidy));
