import { z } from 'zod';
import { LIMITS } from './limits.js';

export const Name = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters');

export const Prose = z
  .string()
  .max(LIMITS.goalCharacters, `must be at most ${LIMITS.goalCharacters.toLocaleString('en')} characters`);
