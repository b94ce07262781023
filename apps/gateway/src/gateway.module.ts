import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, HttpAdapterHost } from '@nestjs/core';
import { Metrics } from '@warrant/platform';
import { ApprovalsController } from './approvals/approvals.controller.js';
import { AuditController } from './audit/audit.controller.js';
import { Agents } from './catalogue/agents.js';
import { CatalogueController } from './catalogue/catalogue.controller.js';
import { ChatController } from './chat/chat.controller.js';
import { Conversations } from './chat/conversations.js';
import { ConsoleModule } from './console/console.module.js';
import { ClaimsController } from './documents/claims.controller.js';
import { DocumentsController } from './documents/documents.controller.js';
import { Uploads } from './documents/uploads.js';
import { ServicesController } from './health/services.controller.js';
import { configureHttp } from './http/configure-http.js';
import { ProblemFilter } from './http/problem.filter.js';
import { AccessGuard } from './identity/access.js';
import { Browser } from './identity/browser.js';
import { Callers } from './identity/callers.js';
import { KeysController } from './identity/keys.controller.js';
import { Keys } from './identity/keys.js';
import { OidcController } from './identity/oidc/oidc.controller.js';
import { Oidc } from './identity/oidc/oidc.js';
import { OwnTenantController } from './identity/own-tenant.controller.js';
import { IdentitySettings } from './identity/settings.js';
import { SignInController } from './identity/sign-in.controller.js';
import { SignIns } from './identity/sign-ins.js';
import { TenantsController } from './identity/tenants.controller.js';
import { Tenants } from './identity/tenants.js';
import { McpController } from './mcp/mcp.controller.js';
import { ReferenceController } from './openapi/reference.controller.js';
import { Baselines } from './reports/baselines.js';
import { Bundler } from './reports/bundler.js';
import { ReportsController } from './reports/reports.controller.js';
import { SessionSources } from './reports/session-sources.js';
import { Signer } from './reports/signer.js';
import { SourcesController } from './reports/sources.controller.js';
import { Briefing } from './sessions/briefing.js';
import { EventFeed } from './sessions/event-feed.js';
import { EventStream } from './sessions/event-stream.js';
import { HistoryController } from './sessions/history.controller.js';
import { SessionStarter } from './sessions/session-starter.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { WatchesController, watchProviders } from './watches/index.js';
import { WebhookController } from './webhook/webhook.controller.js';

@Module({
  imports: [ConsoleModule],
  controllers: [
    KeysController,
    OwnTenantController,
    SignInController,
    OidcController,
    TenantsController,
    SessionsController,
    ReportsController,
    SourcesController,
    HistoryController,
    ApprovalsController,
    DocumentsController,
    CatalogueController,
    ChatController,
    AuditController,
    WebhookController,
    WatchesController,
    ServicesController,
    ClaimsController,
    McpController,
    ReferenceController,
  ],
  providers: [
    IdentitySettings,
    Tenants,
    Keys,
    SignIns,
    Oidc,
    Callers,
    Browser,
    Agents,
    Signer,
    Bundler,
    SessionSources,
    Baselines,
    Uploads,
    Conversations,
    Briefing,
    SessionStarter,
    EventFeed,
    EventStream,
    ...watchProviders,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class GatewayModule {
  constructor({ httpAdapter }: HttpAdapterHost, metrics: Metrics, { corsOrigins }: IdentitySettings) {
    configureHttp(httpAdapter.getInstance(), metrics, corsOrigins);
  }
}
