/** ARM's index and its resource providers, through Microsoft's SDK. This loads on first use, as most reconciles need none of it. */
import { createResourceManagement, type ResourceManagementContext } from '@azure/arm-resources/api';
import * as providers from '@azure/arm-resources/api/providers';
import * as resourceGroups from '@azure/arm-resources/api/resourceGroups';
import * as resources from '@azure/arm-resources/api/resources';
import { createEmptyPipeline, createHttpHeaders, type HttpClient } from '@azure/core-rest-pipeline';
import { parseArmId } from '../../identifiers/parse.js';
import { pageIn, resourceIn } from './bodies.js';
import type { ArmHttp } from './http.js';
import type { ArmResponse, Method } from './response.js';

export interface Listed {
  readonly id?: string;
  readonly managedBy?: string;
}

export interface AnnouncedType {
  readonly type: string;
  /** The stable ones first, and among those the newest. */
  readonly versions: readonly string[];
}

/** Every cloud has this one, as not all have the SDK's own. */
const API_VERSION = '2021-04-01';

/** The groups in a subscription, or the resources in a group. */
export function listContents(http: ArmHttp, id: string, signal: AbortSignal): AsyncIterable<Listed> {
  const { subscriptionId, resourceGroup } = parseArmId(id);
  const context = contextFor(http, subscriptionId, signal, pageIn);
  return resourceGroup ? resources.listByResourceGroup(context, resourceGroup) : resourceGroups.list(context);
}

/** Without a subscription, the tenant's copy is read. */
export async function announcedTypes(
  http: ArmHttp,
  subscriptionId: string | undefined,
  namespace: string,
  signal: AbortSignal,
): Promise<AnnouncedType[] | undefined> {
  const context = contextFor(http, subscriptionId, signal, resourceIn);
  const { resourceTypes } = await (subscriptionId ? providers.get : providers.getAtTenantScope)(context, namespace);
  const isPreview = (version: string): number => Number(/[a-z]/i.test(version));
  return resourceTypes?.map(({ resourceType, apiVersions }) => ({
    type: `${namespace}/${resourceType}`,
    versions: (apiVersions ?? []).toSorted((a, b) => isPreview(a) - isPreview(b) || b.localeCompare(a)),
  }));
}

/** The SDK sends through `http`, which signs each request, keeps to the budget and throws our errors. So it gets no policies. */
function contextFor(
  http: ArmHttp,
  subscriptionId: string | undefined,
  signal: AbortSignal,
  bodyOf: (response: ArmResponse) => object,
): ResourceManagementContext {
  const httpClient: HttpClient = {
    async sendRequest(request) {
      const response = await http.send(request.method as Method, request.url, { signal });
      return { request, status: 200, headers: createHttpHeaders(), bodyAsText: JSON.stringify(bodyOf(response)) };
    },
  };
  const options = { endpoint: http.origin, apiVersion: API_VERSION, pipeline: createEmptyPipeline(), httpClient };
  return createResourceManagement({ getToken: () => Promise.resolve(null) }, subscriptionId ?? '', options);
}
