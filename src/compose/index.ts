export { builtIn } from './built-in/index.js';
export { privateEndpoint, subnet } from './built-in/network.js';
export { defineModule, type ConnectContext, type Connection, type Context, type Module } from './modules/module.js';
export type { Resource } from './modules/resource.js';
export { after, isSecret, secret, text, urlEncoded, type Text, type Value } from './modules/values.js';
