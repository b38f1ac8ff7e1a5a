import { randomUUID } from 'node:crypto';
import type { Address } from '../address.js';
import { refusal } from '../http.js';
import { listAt, textAt, valueAt, type Json } from '../json.js';
import { regionOf } from '../locations.js';
import { BY_BOTH_HEADERS, BY_STATUS, lowerCaseGroupKeyword } from './behaviour.js';
import type { Action, Behaviour, Context, Row, Write } from './behaviour.js';
import { newKeys, refusedWhen } from './keys.js';

const CLUSTER = 'Microsoft.ContainerService/managedClusters';
const POOLS = 'properties.agentPoolProfiles';

const COMMON: Partial<Behaviour> = {
  create: { ...BY_STATUS, state: 'Creating' },
  update: { ...BY_STATUS, status: 200, state: 'Updating' },
  delete: BY_BOTH_HEADERS,
  spellId: lowerCaseGroupKeyword,
  oneAtATime: true,
  whenBusy: { answer: 'conflict', code: 'OperationNotAllowed' },
};

export const KUBERNETES: readonly Row[] = [
  {
    type: CLUSTER,
    ...COMMON,
    location: 'compact',
    check: checkPools,
    embeds: { [POOLS]: 'agentPools' },
    embedsFlat: true,
    defaults: {
      sku: { name: 'Base', tier: 'Free' },
      properties: {
        enableRBAC: true,
        kubernetesVersion: '1.33',
        networkProfile: { loadBalancerSku: 'standard', outboundType: 'loadBalancer', serviceCidr: '10.0.0.0/16' },
        oidcIssuerProfile: { enabled: false },
      },
    },
    assigned: assignCluster,
    overruled(body, { tenantId }) {
      const issuer = `https://${regionOf(body)}.oic.prod-aks.azure.com/${tenantId}/${textAt(body, 'properties.resourceUID')}/`;
      const enabled = valueAt(body, 'properties.oidcIssuerProfile.enabled') === true;
      return { 'properties.oidcIssuerProfile.issuerURL': enabled ? issuer : undefined };
    },
    withheld: ['keys', 'properties.servicePrincipalProfile.secret', 'properties.windowsProfile.adminPassword'],
    actions: {
      listClusterUserCredential: kubeconfigOf('clusterUser'),
      listClusterAdminCredential: refusedWhen(
        'properties.disableLocalAccounts',
        true,
        'BadRequest',
        kubeconfigOf('clusterAdmin'),
      ),
    },
  },
  {
    type: `${CLUSTER}/agentPools`,
    ...COMMON,
    location: 'none',
    names: { pattern: /^[a-z][a-z0-9]{0,11}$/, code: 'InvalidParameter' },
    defaults: { properties: { maxPods: 110, mode: 'User', osDiskSizeGB: 128, osType: 'Linux' } },
    assigned: () => ({ 'properties.nodeImageVersion': 'AKSUbuntu-2204gen2containerd-202601.01.0' }),
  },
];

/** Only a create makes pools from the cluster's body. Afterwards they come and go as resources of their own. */
function checkPools({ sent, previous, children }: Write): void {
  const named = listAt(sent, POOLS).map((pool) => textAt(pool, 'name') ?? '');
  if (!previous && named.length === 0) throw refusal(400, 'InvalidParameter', 'A cluster needs an agent pool.');
  if (previous && named.length > 0 && named.toSorted().join() !== children('agentPools').toSorted().join()) {
    throw refusal(400, 'BadRequest', "Agent pools cannot be added or removed through the cluster's body.");
  }
}

function assignCluster({ address }: Context, body: Json): Json {
  const region = regionOf(body);
  const nodeGroup =
    textAt(body, 'properties.nodeResourceGroup') || `MC_${address.parent?.name}_${address.name}_${region}`;
  const identities = `/subscriptions/${address.subscriptionId}/resourcegroups/${nodeGroup}/providers/Microsoft.ManagedIdentity/userAssignedIdentities`;
  const uid = randomUUID();
  return {
    keys: newKeys('clusterUser', 'clusterAdmin'),
    'properties.resourceUID': uid,
    'properties.nodeResourceGroup': nodeGroup,
    'properties.fqdn': `${textAt(body, 'properties.dnsPrefix') ?? address.name}-${uid.slice(0, 8)}.hcp.${region}.azmk8s.io`,
    'properties.identityProfile.kubeletidentity': valueAt(body, 'properties.identityProfile.kubeletidentity') ?? {
      resourceId: `${identities}/${address.name}-agentpool`,
      clientId: randomUUID(),
      objectId: randomUUID(),
    },
  };
}

function kubeconfigOf(user: string): Action {
  return {
    run(cluster, _input, address) {
      const value = Buffer.from(kubeconfig(cluster, address, user)).toString('base64');
      return { result: { kubeconfigs: [{ name: user, value }] } };
    },
  };
}

/** With local accounts off, it holds no credential and leaves signing in to `kubelogin`. */
function kubeconfig(cluster: Json, { name }: Address, user: string): string {
  const credential =
    valueAt(cluster, 'properties.disableLocalAccounts') === true
      ? 'exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: kubelogin}'
      : `token: "${textAt(cluster, `keys.${user}`)}"`;
  return [
    'apiVersion: v1',
    'kind: Config',
    `clusters: [{name: ${name}, cluster: {server: "https://${textAt(cluster, 'properties.fqdn')}:443"}}]`,
    `users: [{name: ${user}, user: {${credential}}}]`,
    `contexts: [{name: ${name}, context: {cluster: ${name}, user: ${user}}}]`,
    `current-context: ${name}\n`,
  ].join('\n');
}
