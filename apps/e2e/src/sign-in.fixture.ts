import { send } from './mission.fixture.js';

/** A browser's requests: a cookie, and no key. */
export const browserAt =
  (url, cookie) =>
  (method, path, { headers, ...rest } = {}) =>
    send({ connection: { url } }, method, path, {
      ...rest,
      headers: { ...(cookie && { cookie }), ...headers },
    });

export const cookiesOf = (response) =>
  response.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');

export const signIn = (url, body, headers) => browserAt(url)('POST', '/api/sign-in', { body, headers });

export const CSRF = { 'x-warrant-csrf': '1' };
