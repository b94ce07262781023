import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Controller, Get, Res } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import type { FastifyReply } from 'fastify';
import { Requires } from '../identity/access.js';

export const BUILT_CONSOLE = new URL('../../../console/dist/', import.meta.url);

const SECTIONS = ['sign-in', 'sessions', 'approvals', 'library', 'chat', 'watches', 'admin'];

/** The nonce is for the style elements that the component library writes. No inline script ever runs. */
const policy = (nonce: string) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Every address in the console is the one page, which holds no data and routes in the browser. */
@Controller()
@Requires('anyone')
export class PagesController {
  @Get(['', ...SECTIONS.flatMap((section) => [section, `${section}/*`])])
  async page(@Res() reply: FastifyReply) {
    const page = await readFile(new URL('index.html', BUILT_CONSOLE), 'utf8').catch((cause: unknown) => {
      throw new Problem('unavailable', 'The console is not built. Run `npm run build`.', { cause });
    });
    const nonce = randomBytes(16).toString('base64');
    return reply
      .type('text/html; charset=utf-8')
      .headers({
        'content-security-policy': policy(nonce),
        'cross-origin-opener-policy': 'same-origin',
        'referrer-policy': 'no-referrer',
      })
      .send(page.replace('{nonce}', nonce));
  }
}
