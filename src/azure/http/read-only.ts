import type { Transport } from './transport.js';

/** Lets reads through, and refuses all else before it leaves the process, whatever the credentials would allow. */
export function readOnly(transport: Transport): Transport {
  return async (request) => {
    const { method, url, isRead } = request;
    if (method === 'GET' || method === 'HEAD' || (method === 'POST' && isRead)) return transport(request);
    const error = { code: 'ReadOnlyClient', message: `this command only reads, so it did not send the ${method}` };
    return { method, url, status: 403, headers: {}, body: { error } };
  };
}
