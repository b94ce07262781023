export { ToolExecutorModule } from './tool-executor.module.js';
export { ToolsController } from './tools.controller.js';
export { Registry } from './registry.js';
export { McpVariables } from './mcp/settings.js';
