import { runService } from '@warrant/platform';
import { GatewayModule } from './gateway.module.js';
import { showOperatorKey } from './identity/show-operator-key.js';

await showOperatorKey(await runService('gateway', GatewayModule));
