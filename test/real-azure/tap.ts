/**
 * Is loaded into the provider's process, and notes each request as Node sends it. Azure has no prompt log of requests,
 * and a proxy would have to rewrite the operation URLs that the provider is meant to meet.
 */
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';
import type { ClientRequest } from 'node:http';

subscribe('http.client.request.start', (message) => {
  const { method, path } = (message as { request: ClientRequest }).request;
  // The query of an operation's URL is a signature, and stays out.
  if (!path.includes('/oauth2/')) appendFileSync('requests.log', `${method} ${path.split('?')[0]}\n`);
});
