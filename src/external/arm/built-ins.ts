/** The placeholders that a template of `valuesFrom` has without listing them. */
import { parseArmId } from '../../identifiers/parse.js';
import type { ConfigValues } from './wanted.js';

export const BUILT_INS: readonly string[] = ['self.id', 'self.name', 'config.subscriptionId', 'config.tenantId'];

/** `ownId` is asked only when needed, since a value of the config may be what places the resource. */
export function builtInValue(name: string, config: ConfigValues, ownId: () => string): string | undefined {
  switch (name) {
    case 'self.id':
      return ownId();
    case 'self.name':
      return parseArmId(ownId()).name;
    case 'config.subscriptionId':
      return config.subscriptionId;
    case 'config.tenantId':
      if (config.tenantId) return config.tenantId;
      throw new Error('the provider config names no tenant; set its spec.tenantID');
    default:
      return undefined;
  }
}
