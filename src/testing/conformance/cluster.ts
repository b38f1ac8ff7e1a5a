import { KubeClient } from '../../kube/client.js';
import { loadKubeConfig } from '../../kube/transport/config.js';
import { ignoreNotFound } from '../../kube/errors.js';
import type { KubeObject, ObjectName, ResourceType } from '../../kube/objects.js';
import type { Kind } from './crossplane.js';

interface ApiResource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

/** The API server, addressed by objects. As with kubectl, a kind that has no namespaces ignores the one given. */
export class Cluster {
  readonly #kube: KubeClient;
  readonly #served = new Map<string, Promise<readonly ApiResource[]>>();

  static async connect(kubeconfig: string): Promise<Cluster> {
    // With no path, the loader would fall back on $KUBECONFIG, which may well be a cluster that matters.
    if (!kubeconfig) throw new Error('the suite needs a cluster: give the path of its kubeconfig');
    return new Cluster(await KubeClient.connect(loadKubeConfig(kubeconfig), { userAgent: 'armature-conformance' }));
  }

  private constructor(kube: KubeClient) {
    this.#kube = kube;
  }

  async get<T extends KubeObject>(object: KubeObject): Promise<T | undefined> {
    return this.#kube.get<T>(...(await this.#address(object)));
  }

  async list<T extends KubeObject>(kind: Kind, namespace: string): Promise<T[]> {
    return this.#kube.list<T>(await this.typeOf(kind), { namespace });
  }

  async create<T extends KubeObject>(object: T): Promise<T> {
    const [type, name] = await this.#address(object);
    return this.#kube.create(type, { ...object, metadata: { ...object.metadata, ...name } });
  }

  async patch(object: KubeObject, patch: object): Promise<void> {
    await this.#kube.patch(...(await this.#address(object)), patch);
  }

  async updateStatus(object: KubeObject, status: object): Promise<void> {
    await this.#kube.updateStatus(await this.typeOf(object), { ...object, status });
  }

  async delete(object: KubeObject): Promise<void> {
    await this.#kube.delete(...(await this.#address(object)));
  }

  async typeOf({ apiVersion, kind }: Kind): Promise<ResourceType & ApiResource> {
    const served = this.#served.get(apiVersion) ?? this.#discover(apiVersion);
    this.#served.set(apiVersion, served);
    const found = (await served).find((each) => each.kind === kind && !each.name.includes('/'));
    if (!found) throw new Error(`the cluster does not serve ${kind} in ${apiVersion}: install or activate its CRD`);
    return { ...found, apiVersion, plural: found.name };
  }

  close(): Promise<void> {
    return this.#kube.close();
  }

  async #address(object: KubeObject): Promise<[ResourceType, ObjectName]> {
    const type = await this.typeOf(object);
    return [type, { name: object.metadata.name, namespace: type.namespaced ? object.metadata.namespace : undefined }];
  }

  async #discover(apiVersion: string): Promise<readonly ApiResource[]> {
    const path = `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
    const list = await this.#kube.getPath<{ resources: ApiResource[] }>(path, 'application/json').catch(ignoreNotFound);
    return list?.resources ?? [];
  }
}
