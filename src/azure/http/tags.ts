import type { JsonObject } from '../../json/value.js';
import type { Request } from './client.js';

/** A PATCH to ARM's Tags API, which needs nothing of the resource's body. */
export function tagsRequest(id: string, body: JsonObject): Request {
  const below = ['providers', 'Microsoft.Resources', 'tags', 'default'];
  return { method: 'PATCH', id, below, apiVersion: '2021-04-01', body };
}
