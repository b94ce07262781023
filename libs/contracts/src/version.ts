/** As Warrant gives it to MCP peers, and in its OpenAPI document. */
export const VERSION = '0.1.0';
