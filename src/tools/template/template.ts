import { selected } from '../../azure/catalog/conditions.js';
import { schemaOf } from '../../azure/catalog/facts.js';
import { secretPathsIn } from '../../azure/drift/secrecy.js';
import { leftToUpdate } from '../../external/arm/wanted.js';
import { parseArmId } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import { formatPath, type Path } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { toPutBody } from '../../serializers/put-body.js';
import type { ArmRequest } from '../../serializers/request.js';
import { composeTemplate } from '../../serializers/template/compose.js';
import { Holes } from '../../serializers/template/holes.js';
import type { TemplateRequest } from '../../serializers/template/types.js';
import { about, isAction, nameOf, type Member } from '../stack/member.js';
import { isUnnamed, mayCreate, requestOf } from '../stack/request.js';
import type { Stack } from '../stack/stack.js';
import { stepsOf } from '../stack/steps.js';
import { Unknowns } from './unknowns.js';

export interface StackTemplate {
  readonly template: JsonObject;
  /** An ARM ID, in which `{subscription}` stands for any subscription. */
  readonly scope: string;
  /** Those whose GUID ARM works out, so that it is not the one that the provider would give. */
  readonly renamed: readonly Member[];
  /** The values that look secret and came from no Secret, each as its object and its path. */
  readonly exposed: readonly string[];
  /** The values that Azure takes only once their resource exists, in the same form. */
  readonly premature: readonly string[];
  /** The subscriptions that some resources name, where others leave theirs open. */
  readonly named: readonly string[];
}

/** One template for all that a stack would create. With no `subscriptionId`, it holds for any subscription. */
export async function templateOf(stack: Stack, subscriptionId?: string): Promise<StackTemplate> {
  const holes = new Holes();
  try {
    const { requests, ...doubts } = await requestsOf(
      stack,
      holes,
      subscriptionId ?? holes.token({ kind: 'subscription' }),
    );
    if (requests.length === 0) {
      throw new Error('there is nothing to deploy: give at least one managed resource whose policies allow Create');
    }
    const { template, scope } = composeTemplate(requests, holes);
    return { template, scope: holes.describe(scope), named: namedBesideOpen(requests, holes), ...doubts };
  } catch (cause) {
    throw new Error(holes.describe((cause as Error).message), { cause });
  }
}

async function requestsOf(
  stack: Stack,
  holes: Holes,
  subscriptionId: string,
): Promise<{ requests: TemplateRequest[] } & Pick<StackTemplate, 'renamed' | 'exposed' | 'premature'>> {
  const unknowns = new Unknowns(holes);
  const config = { subscriptionId, tenantId: holes.token({ kind: 'tenant' }) };
  const requests: TemplateRequest[] = [];
  const renamed: Member[] = [];
  const exposed: string[] = [];
  const premature: string[] = [];
  for (const { member, needs } of await stepsOf(stack)) {
    if (isAction(member)) continue;
    const request = await about(member, () => requestOf(stack, member, unknowns, config));
    const deferredId = isUnnamed(member) ? unknowns.deferredId(request) : undefined;
    const id = deferredId ?? request.id;
    unknowns.learn(member, { ...request, id });
    if (!mayCreate(member)) continue;

    if (deferredId !== undefined) renamed.push(member);
    const ofMember = (path: Path): string => `${formatPath(path)} of ${nameOf(member)}`;
    exposed.push(...writtenSecrets(request, holes).map(ofMember));
    const { paths } = leftToUpdate({ type: request.type, desired: toPutBody(request) });
    premature.push(...[...selected(member.resource.spec.arm?.afterCreate ?? [], request.body), ...paths].map(ofMember));
    // Its secret inputs are parameters already.
    requests.push({
      ...request,
      id,
      secretPaths: [],
      dependsOn: needs.filter((each) => !isAction(each)).map((each) => unknowns.targetOf(each).id),
    });
  }
  return { requests, renamed, exposed, premature };
}

function writtenSecrets(request: ArmRequest, holes: Holes): Path[] {
  const body = toPutBody(request);
  const found = secretPathsIn(body, { schema: schemaOf(request), texts: [] });
  return found.filter((path) => holes.within(getAt(body, path) ?? null).length === 0);
}

/** Any of these may turn out to be the open one, and then the template cannot know what is whose parent. */
function namedBesideOpen(requests: readonly ArmRequest[], holes: Holes): string[] {
  const all = new Set(requests.flatMap(({ id }) => parseArmId(id).subscriptionId?.toLowerCase() ?? []));
  const named = [...all].filter((id) => holes.within(id).length === 0);
  return named.length < all.size ? named : [];
}
