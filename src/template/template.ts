import type { JsonObject } from '../json/value.js';
import type { TemplateRequest } from '../serializers/template.js';
import { composeTemplate } from '../serializers/template/compose.js';
import { Holes } from '../serializers/template/holes.js';
import { about, type Member } from '../stack/member.js';
import { externalNameOf, mayCreate, requestOf } from '../stack/request.js';
import type { Stack } from '../stack/stack.js';
import { stepsOf } from '../stack/steps.js';
import { Unknowns } from './unknowns.js';

export interface StackTemplate {
  readonly template: JsonObject;
  /** An ARM ID, in which `{subscription}` stands for any subscription. */
  readonly scope: string;
  /** Those whose GUID ARM works out, so that it is not the one that the provider would give. */
  readonly renamed: readonly Member[];
}

/** One template for all that a stack would create. With no `subscriptionId`, it holds for any subscription. */
export async function templateOf(stack: Stack, subscriptionId?: string): Promise<StackTemplate> {
  const holes = new Holes();
  try {
    const { requests, renamed } = await requestsOf(
      stack,
      holes,
      subscriptionId ?? holes.token({ kind: 'subscription' }),
    );
    if (requests.length === 0) {
      throw new Error('there is nothing to deploy: give at least one managed resource whose policies allow Create');
    }
    const { template, scope } = composeTemplate(requests, holes);
    return { template, scope: holes.describe(scope), renamed };
  } catch (cause) {
    throw new Error(holes.describe((cause as Error).message), { cause });
  }
}

async function requestsOf(
  stack: Stack,
  holes: Holes,
  subscriptionId: string,
): Promise<{ requests: TemplateRequest[]; renamed: Member[] }> {
  const unknowns = new Unknowns(holes);
  const requests: TemplateRequest[] = [];
  const renamed: Member[] = [];
  for (const { member, needs } of await stepsOf(stack)) {
    const request = await about(member, () => requestOf(stack, member, unknowns, subscriptionId));
    const deferredId = externalNameOf(member) === undefined ? unknowns.deferredId(request) : undefined;
    const id = deferredId ?? request.id;
    unknowns.learn(member, { ...request, id });
    if (!mayCreate(member)) continue;

    if (deferredId !== undefined) renamed.push(member);
    // Its secrets are parameters already.
    requests.push({ ...request, id, secretPaths: [], dependsOn: needs.map((each) => unknowns.targetOf(each).id) });
  }
  return { requests, renamed };
}
