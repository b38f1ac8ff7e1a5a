import type { RunnableProvider } from '../controllers.js';
import type { Connection as Opened, ManagedKind } from '../kind.js';
import type { InputRules } from '../inputs.js';
import { namespaceOf, type ManagedResource } from '../resource.js';
import { READ_SOURCES, rulesOf, type Connection, type Definition, type Managed } from './definition.js';
import type { Kind } from './kind.js';

/** A provider as the runtime takes it. */
export function toRunnable(definition: Definition): RunnableProvider {
  const { name, group, configVersion, managed, metrics } = definition;
  return {
    name,
    metrics,
    configApiVersion: `${group}/${configVersion}`,
    kinds: managed.map((each) => toManagedKind(each, definition)),
  };
}

function toManagedKind({ kind, type, connect }: Managed, definition: Definition): ManagedKind {
  const { namedBy = 'object', creationGraceSeconds: grace } = kind;
  let known: InputRules | undefined;
  const rules = (): InputRules => (known ??= rulesOf(kind, definition));
  return {
    type,
    connect: async (opened) => connect(await toConnection(opened), rules()),
    clusterScoped: kind.scope === 'Cluster',
    defaultExternalName: (resource) => (namedBy === 'server' ? undefined : defaultNameOf(resource, kind)),
    handwritten: 'forProvider' in kind,
    deterministicName: namedBy === 'object',
    gracePeriodMs: grace === undefined ? undefined : grace * 1000,
    get references() {
      return rules().references;
    },
    get secrets() {
      return rules().secrets;
    },
    get valuesRoot() {
      return rules().valuesRoot;
    },
    get valuesTarget() {
      return rules().valuesTarget;
    },
    get dependsOn() {
      return rules().dependsOn;
    },
  };
}

function defaultNameOf(resource: ManagedResource, kind: Kind): string | undefined {
  const metadata = { ...resource.metadata, namespace: namespaceOf(resource) };
  return kind.defaultExternalName ? kind.defaultExternalName({ ...resource, metadata }) : metadata.name;
}

async function toConnection({ readCredentials, ...opened }: Opened): Promise<Connection> {
  const holdsText = READ_SOURCES.includes(opened.config.spec.credentials.source);
  return { ...opened, credentials: holdsText ? await readCredentials() : '' };
}
