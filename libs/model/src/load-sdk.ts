let loading: Promise<typeof import('./client.js')> | undefined;

/** The SDK is large, and extractive mode never needs it. */
export const loadSdk = () => (loading ??= import('./client.js'));
