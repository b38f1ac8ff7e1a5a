/** The schemas of CRDs as editors and kubeconform read them. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getAt, textIn } from '../json/access.js';
import type { JsonObject } from '../json/value.js';
import { closed, schemaOf } from '../runtime/crds/strict.js';
import { reasonOf } from './problems.js';
import { METADATA } from './validate/metadata.js';

/** Each goes to `{group}/{kind}_{version}.json`, in lower case, which is how kubeconform spells a kind. */
export async function writeJsonSchemas(crds: readonly JsonObject[], folder: string): Promise<void> {
  for (const crd of crds) {
    const [group, kind] = [textIn(crd, 'spec', 'group'), textIn(crd, 'spec', 'names', 'kind')];
    const version = getAt(crd, ['spec', 'versions', 0, 'name']) as string;
    const schema = toJsonSchema(crd, `${group}/${version}`, kind);
    try {
      await mkdir(join(folder, group), { recursive: true });
      await writeFile(join(folder, group, `${kind.toLowerCase()}_${version}.json`), `${JSON.stringify(schema)}\n`);
    } catch (cause) {
      throw new Error(`cannot write to ${folder}: ${reasonOf(cause)}; name another folder`, { cause });
    }
  }
}

/** It is closed, so that a misspelt field is an error. Status is nobody's to write, and would double the size. */
function toJsonSchema(crd: JsonObject, apiVersion: string, kind: string): object {
  const { properties, required = [], ...rest } = schemaOf(crd);
  const envelope = {
    apiVersion: { type: 'string', enum: [apiVersion] },
    kind: { type: 'string', enum: [kind] },
    metadata: { ...METADATA, required: undefined },
    status: {},
  };
  const whole = {
    ...rest,
    properties: { ...properties, ...envelope },
    required: ['apiVersion', 'kind', 'metadata', ...required],
  };
  return { $schema: 'http://json-schema.org/draft-07/schema#', ...closed(whole) };
}
