import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import type { FastifyReply } from 'fastify';
import { Requires } from '../identity/access.js';

/** `npm run docs` generates it from the contracts. */
const DOCUMENT = new URL('../../openapi.json', import.meta.url);

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Warrant API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/reference/swagger-ui.css">
<main id="reference"></main>
<script src="/api/reference/swagger-ui-bundle.js"></script>
<script src="/api/reference/start.js"></script>
</html>
`;

const START = `SwaggerUIBundle({ dom_id: '#reference', url: '/api/openapi.json', deepLinking: true, validatorUrl: null, defaultModelsExpandDepth: 0 });\n`;

const VIEWER_FILES = ['swagger-ui.css', 'swagger-ui-bundle.js'];

/** Everything here is read when it is asked for, and the page loads nothing from elsewhere. */
@Controller('api')
@Requires('anyone')
export class ReferenceController {
  @Get('openapi.json')
  async document(@Res() reply: FastifyReply) {
    return reply.type('application/json; charset=utf-8').send(await readFile(DOCUMENT));
  }

  @Get('reference')
  page(@Res() reply: FastifyReply) {
    return reply
      .type('text/html; charset=utf-8')
      .headers({ 'content-security-policy': POLICY, 'referrer-policy': 'no-referrer' })
      .send(PAGE);
  }

  @Get('reference/:file')
  async file(@Param('file') name: string, @Res() reply: FastifyReply) {
    const content = name === 'start.js' ? START : await viewerFile(name);
    return reply
      .type(`text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`)
      .header('cache-control', 'public, max-age=3600')
      .send(content);
  }
}

/** From Fastify's copy of Swagger UI, since the original package reports each install to a third party. */
function viewerFile(name: string): Promise<Buffer> {
  if (!VIEWER_FILES.includes(name)) throw new Problem('not_found', 'There is no such file.');
  return readFile(createRequire(import.meta.url).resolve(`@fastify/swagger-ui/static/${name}`));
}
