import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Log } from '@warrant/platform';
import type { FastifyReply } from 'fastify';
import { bearerOf, Requires } from '../identity/access.js';
import { Browser } from '../identity/browser.js';
import { IdentitySettings } from '../identity/settings.js';

@Controller('mcp')
@Requires('read')
export class McpController {
  constructor(
    private readonly settings: IdentitySettings,
    private readonly browser: Browser,
    private readonly log: Log,
  ) {}

  @Post()
  async answer(@Res() reply: FastifyReply) {
    const { request } = reply;
    const { corsOrigins, publicOrigin } = this.settings;
    const key = bearerOf(request);
    if (!key) throw new Problem('unauthenticated', 'MCP takes a key, as "Authorization: Bearer <key>".');
    if (!corsOrigins.includes(request.headers.origin ?? '')) this.browser.refuseCrossSite(request);
    if (request.body === undefined)
      throw new Problem('malformed_request', 'Send a JSON-RPC message as the body.');

    const { serveHttp } = await import('./serve-http.js');
    const response = await serveHttp(reply, key, {
      origin: publicOrigin ?? `${request.protocol}://${request.host}`,
      onFault: (error) => this.log.failure('An MCP tool failed', error),
    });
    return reply.send(response);
  }

  /** This status tells a client that there is no standing stream to open, and no session to end. */
  @Get()
  listen(@Res() reply: FastifyReply): never {
    void reply.header('allow', 'POST');
    throw new Problem('wrong_method', 'This MCP server keeps no sessions. Send each message with POST.');
  }

  @Delete()
  end(@Res() reply: FastifyReply): never {
    return this.listen(reply);
  }
}
