import { randomBytes } from 'node:crypto';
import type { ErrorDetail } from '../api.js';
import type { Cloud } from '../cloud.js';
import { Refusal, replyOrRefusal, type Reply, type Watcher } from '../http.js';
import { objectAt, valueAt, type Json } from '../json.js';
import type { Entry } from '../state/store.js';
import { withReads } from './context.js';
import { requestBody } from './declarations.js';
import { deploymentFailure, errorOf, resourceFailure, statusName } from './errors.js';
import { evaluate, type Functions } from './evaluate.js';
import { text } from './functions.js';
import { forHistory } from './parameters.js';
import { named, type Plan, type Step } from './plan.js';

/** Makes a call to ARM with the rights of whoever asked for the deployment. */
export type Send = (method: string, path: string, apiVersion: string, body?: unknown) => Reply;

interface Progress {
  readonly id: string;
  state: 'Running' | 'Succeeded' | 'Failed';
  status?: number;
  error?: ErrorDetail;
}

/** How often a write that gets a 429 is sent. A 409 is final, so siblings that collide fail the deployment. */
const ATTEMPTS = 10;

/** One run of a deployment. Each resource starts as soon as all that it depends on has succeeded. */
export class Run {
  readonly watchers: Watcher[] = [];
  readonly #cloud: Cloud;
  readonly #entry: Entry;
  readonly #plan: Plan;
  readonly #send: Send;
  readonly #functions: Functions;
  readonly #progress = new Map<Step['address'], Progress>();
  #active = true;

  constructor(cloud: Cloud, entry: Entry, plan: Plan, send: Send) {
    this.#cloud = cloud;
    this.#entry = entry;
    this.#plan = plan;
    this.#send = send;
    this.#functions = withReads(plan.functions, (name, args) => this.#read(name, args));
  }

  get active(): boolean {
    return this.#active;
  }

  start(failure: ErrorDetail | undefined): void {
    if (!this.#active) return;
    if (failure) return this.#fail([failure]);
    this.#record({ provisioningState: 'Running' });
    this.#advance();
  }

  /** Writes that are under way still land. */
  cancel(): void {
    this.#end({ provisioningState: 'Canceled' }, { code: 'DeploymentCanceled', message: 'It was canceled.' });
  }

  operations(): Json[] {
    return this.#plan.steps.flatMap(({ address, name, wanted }) => {
      const progress = this.#progress.get(address);
      if (!progress || !wanted) return [];
      const { id, state, status, error } = progress;
      const properties = {
        provisioningOperation: 'Create',
        provisioningState: state,
        statusCode: status && statusName(status),
        statusMessage: error && { status: 'Failed', error },
        targetResource: { id: address.id, resourceType: address.type, resourceName: name },
      };
      return [{ id: `${this.#entry.address.id}/operations/${id}`, operationId: id, properties }];
    });
  }

  #advance(): void {
    // Its group may have been deleted in the meantime.
    if (this.#active && this.#cloud.store.find(this.#entry.address) !== this.#entry) this.cancel();
    if (!this.#active) return;
    const ready = this.#plan.steps.filter(
      ({ address, needs }) =>
        !this.#progress.has(address) && needs.every((need) => this.#progress.get(need.address)?.state === 'Succeeded'),
    );
    for (const step of ready) {
      const progress: Progress = { id: randomBytes(8).toString('hex').toUpperCase(), state: 'Running' };
      this.#progress.set(step.address, progress);
      this.#write(step, progress, 1);
    }
    const all = [...this.#progress.values()];
    if (all.some(({ state }) => state === 'Running')) return;
    const errors = all.flatMap(({ error }) => error ?? []);
    if (errors.length > 0) this.#fail(errors);
    else this.#succeed();
  }

  #write(step: Step, progress: Progress, attempt: number): void {
    const { operations, operationMs } = this.#cloud;
    const { address, apiVersion, wanted } = step;
    const settle = (error: ErrorDetail | undefined): void => {
      Object.assign(progress, { state: error ? 'Failed' : 'Succeeded', error });
      this.#advance();
    };
    if (!wanted || !this.#active) return operations.after(0, () => settle(undefined));

    const reply = replyOrRefusal(() => this.#send('PUT', address.id, apiVersion, requestBody(step, this.#functions)));
    progress.status = reply.status;
    if (reply.watchers) reply.watchers.push((error) => settle(error && resourceFailure(address.id, error)));
    else if (reply.status === 429 && attempt < ATTEMPTS) {
      operations.after(operationMs, () => this.#write(step, progress, attempt + 1));
    } else operations.after(0, () => settle(reply.status >= 400 ? errorOf(reply) : undefined));
  }

  /** `reference(target, apiVersion?, 'Full'?)`, or `listSomething(target, apiVersion, body?)`. */
  #read(name: string, [target, apiVersion, extra]: unknown[]): unknown {
    const elsewhere = text(target).startsWith('/') && apiVersion !== undefined;
    const [step] = elsewhere ? [] : named(this.#plan.steps, text(target));
    const [id, version] = [step?.address.id ?? text(target), text(apiVersion ?? step?.apiVersion)];
    const reply =
      name === 'reference' ? this.#send('GET', id, version) : this.#send('POST', `${id}/${name}`, version, extra);
    if (reply.status !== 200) throw new Refusal(Math.max(reply.status, 400), errorOf(reply));
    const whole = name !== 'reference' || text(extra ?? '').toLowerCase() === 'full';
    return whole ? reply.body : valueAt(reply.body, 'properties');
  }

  #succeed(): void {
    const { template, steps } = this.#plan;
    const { status, body } = replyOrRefusal(() => ({
      status: 200,
      body: forHistory(template, 'outputs', (_name, output) => evaluate(valueAt(output, 'value'), this.#functions)),
    }));
    if (status !== 200) {
      const details = [errorOf({ status, body })];
      const error = { code: 'DeploymentOutputEvaluationFailed', message: 'Unable to evaluate the outputs.', details };
      return this.#end({ provisioningState: 'Failed', error }, error);
    }
    const outputResources = steps.filter(({ wanted }) => wanted).flatMap(({ address }) => this.#made(address));
    this.#end({ provisioningState: 'Succeeded', outputs: template['outputs'] && body, outputResources }, undefined);
  }

  /** A nested deployment stands for what it made. */
  #made(address: Step['address']): unknown {
    return valueAt(this.#cloud.store.find(address)?.body, 'properties.outputResources') ?? { id: address.id };
  }

  #fail(details: readonly ErrorDetail[]): void {
    const error = deploymentFailure(this.#entry.address.id, details);
    this.#end({ provisioningState: 'Failed', error }, error);
  }

  #end(properties: Json, error: ErrorDetail | undefined): void {
    this.#active = false;
    this.#record(properties);
    for (const watcher of this.watchers) watcher(error);
  }

  #record(properties: Json): void {
    const { store, operations } = this.#cloud;
    const { body } = this.#entry;
    const timestamp = new Date(operations.now).toISOString();
    store.update(this.#entry, { ...body, properties: { ...objectAt(body, 'properties'), ...properties, timestamp } });
  }
}
