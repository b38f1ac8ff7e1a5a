import {
  createDefaultHttpClient,
  createEmptyPipeline,
  createHttpHeaders,
  createPipelineRequest,
  decompressResponsePolicy,
  proxyPolicy,
  tlsPolicy,
} from '@azure/core-rest-pipeline';
import { tryParseJson } from '../json/value.js';
import type { ArmResponse, Method } from './response.js';

export interface HttpRequest {
  readonly method: Method;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | undefined;
  readonly signal: AbortSignal;
}

/** Sends one request, once, and resolves with any status. */
export type Transport = (request: HttpRequest) => Promise<ArmResponse>;

/**
 * Raw JSON over kept-alive connections, through the proxy that the environment names. The SDK's other policies are
 * left out: its retries sleep and repeat writes, and its redirects are not ours to follow.
 */
export function createTransport(ca: string | undefined): Transport {
  const client = createDefaultHttpClient();
  const pipeline = createEmptyPipeline();
  if (ca !== undefined) pipeline.addPolicy(tlsPolicy({ ca }));
  pipeline.addPolicy(proxyPolicy());
  pipeline.addPolicy(decompressResponsePolicy());

  return async ({ method, url, headers, body, signal }) => {
    const request = createPipelineRequest({
      method,
      url,
      body,
      headers: createHttpHeaders(headers),
      abortSignal: signal,
    });
    const response = await pipeline.sendRequest(client, request);
    const text = response.bodyAsText;
    return {
      method,
      url,
      status: response.status,
      headers: response.headers.toJSON(),
      body: text ? (tryParseJson(text) ?? text) : undefined,
    };
  };
}
