import { parseInput } from '@warrant/contracts';
import { z } from 'zod';

export const RemoteVariables = z
  .object({
    WARRANT_URL: z
      .url({ protocol: /^https?$/, error: 'must be a URL such as http://127.0.0.1:3000', abort: true })
      .refine((url) => !/[@?#]/.test(url), 'must have no user name, password, query or fragment')
      .optional()
      .describe('A gateway for commands to use, in place of the data directory'),
    WARRANT_API_KEY: z
      .string()
      .trim()
      .regex(/^[ -~]+$/, 'must be one line of ASCII characters')
      .optional()
      .describe("The key that commands act with. Without `WARRANT_URL`, the data directory's by default"),
  })
  .refine(({ WARRANT_URL, WARRANT_API_KEY }) => !WARRANT_URL || WARRANT_API_KEY, {
    error: 'WARRANT_URL is set, so WARRANT_API_KEY must be too.',
  });

export const readRemoteSettings = ({ WARRANT_URL, WARRANT_API_KEY }: NodeJS.ProcessEnv) =>
  parseInput(
    RemoteVariables,
    { WARRANT_URL: WARRANT_URL || undefined, WARRANT_API_KEY: WARRANT_API_KEY || undefined },
    'wrong_setting',
  );
