import { PageTabs } from '../parts/page-tabs.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { useMay, useMe } from '../shell/me.js';
import { Audit } from './audit.js';
import { Health } from './health.js';
import { Keys } from './keys.js';
import { TenantSettings } from './settings.js';
import { Usage } from './usage.js';

const TABS = { keys: Keys, settings: TenantSettings, audit: Audit, usage: Usage, health: Health };

export default function AdminPage({ tab }: { tab: string | undefined }) {
  const [current, Tab] = Object.entries(TABS).find(([name]) => name === tab) ?? ['keys', Keys];
  return (
    <Page title="Admin" about={`Tenant: ${useMe().tenant_name}`}>
      {useMay('manage') ? (
        <PageTabs base="/admin" names={Object.keys(TABS)} current={current}>
          <Tab />
        </PageTabs>
      ) : (
        <Empty title="This is for admins" />
      )}
    </Page>
  );
}
