import type {
  AgentListing,
  AuditItem,
  AuditVerification,
  CreateAgent,
  CreateKey,
  CreateTenant,
  Health,
  KeyView,
  Me,
  Page,
  Settings,
  SignIn,
  SignInMethods,
  TenantErasure,
  TenantLimits,
  TenantUsage,
  TenantView,
} from '@warrant/contracts';
import { route, withQuery, type Paging } from './paths.js';
import { Transport } from './transport.js';

/** The routes for signing in, and for managing tenants. */
export class TenantClient extends Transport {
  signInMethods() {
    return this.json<SignInMethods>('GET', route`sign-in`);
  }

  signIn(credential: SignIn) {
    return this.json<Me>('POST', route`sign-in`, credential);
  }

  signOut() {
    return this.json<undefined>('DELETE', route`sign-in`);
  }

  me() {
    return this.json<Me>('GET', route`me`);
  }

  createTenant(request: CreateTenant) {
    return this.json<{ tenant_id: string; api_key: string }>('POST', route`tenants`, request);
  }

  tenants() {
    return this.json<Page<TenantView>>('GET', route`tenants`);
  }

  tenant(tenant_id: string) {
    return this.json<TenantView & { usage: TenantUsage }>('GET', route`tenants/${tenant_id}`);
  }

  changeLimits(tenant_id: string, limits: TenantLimits) {
    return this.json<TenantView>('PATCH', route`tenants/${tenant_id}`, { limits });
  }

  eraseTenant(tenant_id: string) {
    return this.json<TenantErasure>('DELETE', route`tenants/${tenant_id}`);
  }

  createKey(request: CreateKey) {
    return this.json<{ key_id: string; api_key: string }>('POST', route`keys`, request);
  }

  keys(paging?: Paging) {
    return this.json<Page<KeyView>>('GET', withQuery(route`keys`, paging));
  }

  revokeKey(key_id: string) {
    return this.json<undefined>('DELETE', route`keys/${key_id}`);
  }

  settings() {
    return this.json<Settings>('GET', route`settings`);
  }

  changeSettings(changes: Partial<Settings>) {
    return this.json<Settings>('PATCH', route`settings`, changes);
  }

  createAgent(request: CreateAgent) {
    return this.json<Omit<AgentListing, 'own'>>('POST', route`agents`, request);
  }

  deleteAgent(id: string) {
    return this.json<undefined>('DELETE', route`agents/${id}`);
  }

  webhook() {
    return this.json<{ url: string | null }>('GET', route`webhook`);
  }

  setWebhook(url: string) {
    return this.json<{ url: string; secret: string }>('PUT', route`webhook`, { url });
  }

  deleteWebhook() {
    return this.json<undefined>('DELETE', route`webhook`);
  }

  audit(paging?: Paging) {
    return this.json<Page<AuditItem>>('GET', withQuery(route`audit`, paging));
  }

  verifyAudit() {
    return this.json<AuditVerification>('GET', route`audit/verification`);
  }

  async signingKey(): Promise<string> {
    return this.text(await this.send('GET', route`signing-key`));
  }

  usage() {
    return this.json<TenantUsage>('GET', route`usage`);
  }

  health() {
    return this.json<Health>('GET', route`health`);
  }
}
