import * as fc from 'fast-check';
import type { Emulator } from '../../../src/testing/emulator/index.js';
import { location, object, secret } from './support.js';

export const KINDS = [
  'resourcegroups.resources',
  'storageaccounts.storage',
  'userassignedidentities.managedidentity',
  'roleassignments.authorization',
  'virtualnetworks.network',
  'subnets.network',
].map((name) => `${name}.arm.m.crossplane.io`);

const NAMES = [
  'box',
  'crate',
  'store',
  'identity',
  'grant',
  'subnet',
  'keeper',
  'deployed',
  'found',
  'follower',
] as const;
const VERBS = [
  'toggle',
  'toggle',
  'tag',
  'tag',
  'size',
  'size',
  'move',
  'policies',
  'tamper',
  'rotate',
  'adopt',
] as const;
const POLICIES = [undefined, ['Observe'], ['Observe', 'Create', 'Update'], ['Observe', 'Create', 'Delete']];

export const EDIT = fc.record({ name: fc.constantFrom(...NAMES), verb: fc.constantFrom(...VERBS), pick: fc.nat(3) });
type Edit = typeof EDIT extends fc.Arbitrary<infer T> ? T : never;

interface Choices {
  present: boolean;
  tag: number;
  size: number;
  moved: boolean;
  policies: number;
  adopt: boolean;
}

/** A namespace's manifests, as a function of a few choices per object. */
export class Estate {
  readonly #namespace: string;
  readonly #azure: Emulator;
  readonly #choices = new Map<string, Choices>(
    NAMES.map((name) => [name, { present: true, tag: 1, size: 1, moved: false, policies: 0, adopt: false }]),
  );
  #password = 0;

  constructor(namespace: string, azure: Emulator, groupId: string) {
    this.#namespace = namespace;
    this.#azure = azure;
    azure.put(`${groupId}/providers/Microsoft.Example/widgets/found`, { location, properties: { size: 2 } });
  }

  edit({ name, verb, pick }: Edit): void {
    const choices = this.#choices.get(name) as Choices;
    if (verb === 'toggle') choices.present = !choices.present;
    else if (verb === 'tag' || verb === 'size' || verb === 'policies') choices[verb] = pick;
    else if (verb === 'move') choices.moved = pick === 0;
    else if (verb === 'adopt') for (const each of this.#choices.values()) each.adopt = pick > 0;
    else if (verb === 'rotate') this.#password++;
    else {
      const ids = this.#azure.ids().filter((id) => id.includes(`/${this.#namespace}/`) && id.endsWith(name));
      for (const id of ids) {
        if (pick === 0) this.#azure.remove(id);
        else this.#azure.change(id, (resource) => resource.location && (resource.tags = { team: 'tampered' }));
      }
    }
  }

  /** `token` makes the provider look at each object at once, as its next poll would. */
  manifests(token: string): object[] {
    const namespace = this.#namespace;
    const inGroup = { resourceGroupName: namespace };
    const metadata = (name?: string) => ({
      namespace,
      annotations: { 'crossplane.io/reconcile-requested-at': token, 'crossplane.io/external-name': name },
    });
    const made = [...this.#choices].flatMap(([name, { present, tag, size, moved, policies, adopt }]) => {
      const tracked = { location: moved ? 'northeurope' : location, tags: tag === 0 ? undefined : { team: `t${tag}` } };
      const make = (
        type: string,
        forProvider: object,
        { arm = {}, ...spec }: Record<string, object> = {},
        as?: string,
      ) =>
        object(
          type,
          name,
          forProvider,
          { managementPolicies: POLICIES[policies], arm: { adopt, ...arm }, ...spec },
          metadata(as),
        );
      const body = { ...tracked, properties: size === 0 ? {} : { size } };
      const widget = (spec = {}, place: object = inGroup) =>
        make('ArmResource', { type: 'Microsoft.Example/widgets@2024-01-01', ...place, body }, spec);
      const identity = {
        apiVersion: 'managedidentity.arm.m.crossplane.io/v1beta1',
        kind: 'UserAssignedIdentity',
        name: 'identity',
      };
      const makers: Record<string, () => object> = {
        box: () => make('resources/ResourceGroup', tracked, {}, `${namespace}-box`),
        crate: () => widget({}, { resourceGroupNameRef: { name: 'box' } }),
        store: () => {
          const sku = { name: size % 2 ? 'Standard_LRS' : 'Standard_GRS' };
          const spec = { writeConnectionSecretToRef: { name: 'store' } };
          return make(
            'storage/StorageAccount',
            { ...inGroup, ...tracked, kind: 'StorageV2', sku },
            spec,
            `${namespace}store`,
          );
        },
        identity: () => make('managedidentity/UserAssignedIdentity', { ...inGroup, ...tracked }),
        grant: () => {
          const parentId = `/subscriptions/${this.#azure.credentials.subscriptionId}/resourceGroups/${namespace}`;
          const source = { resourceRef: identity, fieldPath: 'status.atProvider.properties.principalId' };
          const properties = { roleDefinitionName: 'Reader', principalType: 'ServicePrincipal' };
          return make(
            'authorization/RoleAssignment',
            { parentId, properties },
            { valuesFrom: [{ path: 'properties.principalId', ...source }] },
          );
        },
        subnet: () =>
          make('network/Subnet', { parentIdRef: { name: 'net' }, properties: { addressPrefix: `10.0.${size}.0/24` } }),
        keeper: () =>
          widget({ valuesFrom: [{ path: 'properties.password', secretKeyRef: { name: 'keys', key: 'password' } }] }),
        deployed: () => widget({ arm: { via: 'Deployment' } }),
        found: () => widget(),
        follower: () => widget({ valuesFrom: [{ path: 'properties.of', resourceRef: { name: 'found' } }] }),
      };
      return present ? [makers[name]?.() as object] : [];
    });
    const properties = { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } };
    return [
      secret('keys', { password: `password-${this.#password}` }, { namespace }),
      object('network/VirtualNetwork', 'net', { ...inGroup, location, properties }, {}, metadata()),
      ...made,
    ];
  }
}
