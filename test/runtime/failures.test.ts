import { expect, test } from '@jest/globals';
import { reconcileError, SUCCESS, type NewCondition } from '../../src/runtime/conditions.js';
import type { Configs } from '../../src/runtime/configs/configs.js';
import { Failures } from '../../src/runtime/failures.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { captureLog } from '../kube/support/log.js';
import { manifest } from './support/kinds.js';

const SOON = { after: 'delay', ms: 1000 } as const;

function setUp(users: number) {
  const { log, lines } = captureLog();
  const failures = new Failures({ countUsers: () => users } as unknown as Configs, log);
  const review = (name: string, synced: NewCondition, config = 'default') => {
    const spec = { providerConfigRef: { kind: 'ClusterProviderConfig', name: config } };
    const resource = { ...manifest({ metadata: { name }, spec }), status: { conditions: [synced] } };
    return failures.review(resource as unknown as ManagedResource, SOON);
  };
  return { lines, review };
}
const denied = (name: string) => reconcileError(`no right to '/groups/${name}' for ${name} (trace ${Math.random()})`);

test('a retry keeps its delay, and loses the priority of a write under way', () => {
  const { review } = setUp(9);
  expect(review('ash', denied('ash'))).toEqual({ after: 'backoff', ms: 1000 });
  expect(review('ash', SUCCESS)).toEqual(SOON);
});

test('a cause is logged when a third object meets it, once for each config', () => {
  const { lines, review } = setUp(9);
  for (const name of ['ash', 'ash', 'ash', 'elm']) review(name, denied(name));
  review('oak', reconcileError('the name is taken'));
  expect(lines).toEqual([]);
  for (const config of ['default', 'other']) {
    for (const name of ['oak', 'yew', 'fir', 'box']) review(name, denied(name), config);
  }
  expect(lines.map(({ config }) => config)).toEqual(['ClusterProviderConfig default', 'ClusterProviderConfig other']);
});

test("a config's only object is enough", () => {
  const { lines, review } = setUp(1);
  review('ash', denied('ash'));
  expect(lines).toMatchObject([{ level: 'warn', error: expect.stringContaining('no right') }]);
});
