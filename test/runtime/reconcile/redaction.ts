import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import type { Connection } from '../../../src/runtime/kind.js';
import { createSecret } from '../support/cluster.js';
import { uniqueName } from '../support/kinds.js';
import { absent, drifted, firstReconcile } from '../support/subject.js';

const PASSWORD = 'hunter2 "&/';

async function withPassword() {
  const name = uniqueName('password');
  await createSecret({ name }, { password: PASSWORD });
  return { spec: { valuesFrom: [{ path: 'login.password', secretKeyRef: { name, key: 'password' } }] } };
}

const echo = async ({ spec }: ExternalCall) => {
  throw new Error(`${JSON.stringify(spec.forProvider)} ${encodeURIComponent(PASSWORD)} ${btoa(PASSWORD)}`);
};

describe('secrets', () => {
  test.each([
    ['observe', { observe: echo }],
    ['create', { observe: absent, create: echo }],
    ['update', { observe: drifted, update: echo }],
  ])('one that %s echoes reaches no condition, event or log', async (verb, script) => {
    const disconnect = () => Promise.reject(new Error(PASSWORD));
    const { inputs, conditions, events, lines, stored } = await firstReconcile(
      { ...script, disconnect },
      await withPassword(),
    );
    expect(inputs[0]?.spec.forProvider).toEqual({ login: { password: PASSWORD } });
    expect(conditions.Synced).toContain(`${verb} failed: {"login":{"password":"<secret>"}} <secret> <secret>`);
    expect(events).toHaveLength(2);
    expect(JSON.stringify(lines)).toContain('<secret>');
    expect(JSON.stringify([stored, events, lines])).not.toContain('hunter2');
  });

  test('late initialization does not copy one into the spec', async () => {
    const observe = async () => ({ upToDate: true, lateInitialized: { login: { password: PASSWORD, user: 'u' } } });
    const { stored } = await firstReconcile({ observe }, await withPassword());
    expect(stored?.spec.forProvider).toEqual({ login: { user: 'u' } });
  });

  test('credentials are hidden too', async () => {
    const connect = async ({ readCredentials }: Connection) => {
      throw new Error(`${await readCredentials()} is not valid`);
    };
    const { conditions } = await firstReconcile({ kind: { connect } });
    expect(conditions.Synced).toBe('False ReconcileError: connect failed: <secret> is not valid');
  });

  test('so is a token within them, but not the endpoint beside it', async () => {
    const credentials = '{"endpoint": "queues.test", "auth": {"apiKey": "k-123456"}}';
    const connect = async ({ readCredentials }: Connection) => {
      await readCredentials();
      throw new Error('queues.test refused k-123456');
    };
    const { conditions } = await firstReconcile({ kind: { connect }, credentials });
    expect(conditions.Synced).toBe('False ReconcileError: connect failed: queues.test refused <secret>');
  });
});
