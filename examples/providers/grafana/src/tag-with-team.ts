import type { ExternalCall } from 'crossplane-armature';
import type { Hook } from 'crossplane-armature/azure';
import type { GrafanaForProvider } from '../generated/dashboard/index.js';

type Call = ExternalCall<{ forProvider: GrafanaForProvider }>;

/** The bill goes to the namespace, whatever the manifest says. `observe` sees the tag too, so losing it is drift. */
export const tagWithTeam: Hook<GrafanaForProvider> = (arm) => ({
  observe: (call) => arm.observe(tagged(call)),
  create: (call) => arm.create(tagged(call)),
  update: (call) => arm.update(tagged(call)),
});

function tagged(call: Call): Call {
  const { forProvider } = call.spec;
  const tags = { ...forProvider.tags, team: call.object.namespace };
  return { ...call, spec: { ...call.spec, forProvider: { ...forProvider, tags } } };
}
