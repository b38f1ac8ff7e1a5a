import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { Descriptor, Field } from '../../src/azure/catalog/descriptor.js';
import { missingFields } from '../../src/azure/catalog/required.js';
import { parseArmId } from '../../src/identifiers/index.js';
import { formatPath } from '../../src/json/path.js';
import { entries, isList, isObject, sameJson, type Json, type JsonObject } from '../../src/json/value.js';
import { inputsOf } from '../../src/provider/kinds/inputs.js';
import { forProviderSchema } from '../../src/provider/kinds/schemas.js';
import { closed } from '../../src/runtime/crds/strict.js';
import { violationsIn } from '../../src/runtime/crds/violations.js';
import { resolveInputs } from '../../src/runtime/references/resolve.js';
import { fromCrossplane } from '../../src/serializers/crossplane.js';
import { toArmParameters } from '../../src/serializers/typed.js';
import { dataObject, object, readerOf } from '../runtime/support/objects.js';
import { describeRecordings } from '../support/recordings.js';
import { sample } from '../support/sample.js';

interface Settled {
  id: string;
  type: string;
  sent: JsonObject;
  source: string;
}

/** What a user would write: the same body, with each secret moved into `data` and a reference left in its place. */
function withSecretRefs(field: Field | undefined, value: Json, data: Record<string, string>): Json {
  if (isList(value)) return value.map((item) => withSecretRefs(field?.items, item, data));
  if (!isObject(value)) return value;
  const members = entries(value).map(([key, item]) => {
    const inner = field?.fields?.[key] ?? field?.items;
    if (!inner?.secret) return [key, withSecretRefs(inner, item, data)];
    const stored = `key-${Object.keys(data).length}`;
    data[stored] = Buffer.from(typeof item === 'string' ? item : JSON.stringify(item)).toString('base64');
    return [`${key}SecretRef`, { name: 'secrets', key: stored }];
  });
  return Object.fromEntries(members);
}

/** The API server drops a null, and ARM takes it for an omission. */
const withoutNulls = (body: JsonObject) =>
  JSON.parse(JSON.stringify(body, (_key, value) => value ?? undefined)) as JsonObject;

/** Why the body does not fit its kind, or nothing if it does. */
async function misfit(descriptor: Descriptor, { id, sent }: Settled) {
  // The name is in the URL, and so in the external name.
  const { name: _name, ...body } = withoutNulls(sent);
  const { name, parentId } = parseArmId(id);
  const data = {};
  const forProvider = {
    ...(withSecretRefs({ type: 'object', fields: descriptor.fields }, body, data) as object),
    parentId,
  };

  const [violation] = violationsIn(forProvider, closed(withoutNulls(forProviderSchema(descriptor, {}, CATALOG))));
  if (violation) return `${JSON.stringify(violation.error.params)} at ${formatPath(violation.path)}`;
  const [missing] = missingFields(descriptor.fields, forProvider);
  if (missing) return `required ${missing}`;

  const reader = readerOf([dataObject('Secret', 'secrets', data)]);
  const resolved = await resolveInputs(object({ spec: { forProvider } }), inputsOf(descriptor, CATALOG), reader).catch(
    String,
  );
  if (typeof resolved === 'string') return resolved;
  const request = fromCrossplane({
    name,
    forProvider: toArmParameters(descriptor, resolved.forProvider),
    externalName: name,
    subscriptionId: '',
  });
  return sameJson(request.body, body) && request.id.toLowerCase() === id.toLowerCase()
    ? undefined
    : 'serialized otherwise';
}

describeRecordings<Settled>('settled.jsonl', (lines) => {
  test("at least 95% of Azure Service Operator's bodies fit their kind, and serialize back unchanged", async () => {
    const cases = lines.flatMap((line) => {
      const name = parseArmId(line.id).name.toLowerCase();
      const kind = CATALOG.ofType(line.type).find(({ fixedName }) => (fixedName?.toLowerCase() ?? name) === name);
      return kind && line.source.includes('azure-service-operator') ? [{ line, kind }] : [];
    });
    const tried = sample(cases);
    const misfits = [];
    for (const { line, kind } of tried) {
      const cause = await misfit(CATALOG.descriptor(kind), line);
      if (cause) misfits.push(`${kind.service}/${kind.kind}: ${cause}`);
    }
    const fitting = tried.length - misfits.length;
    if (process.env.ARMATURE_REPORT)
      process.stderr.write(`${fitting} of ${tried.length} fit\n${misfits.sort().join('\n')}\n`);
    expect(cases.length).toBeGreaterThanOrEqual(199);
    expect(fitting / tried.length).toBeGreaterThanOrEqual(0.95);
  });
});
