export { Uploads } from './documents/uploads.js';
export { GatewayModule } from './gateway.module.js';
export { Keys } from './identity/keys.js';
export { signInLink } from './identity/sign-in-link.js';
export { showOperatorKey } from './identity/show-operator-key.js';
export { Tenants } from './identity/tenants.js';
export { Signer } from './reports/signer.js';
export { IdentitySettings, SignInVariables } from './identity/settings.js';
