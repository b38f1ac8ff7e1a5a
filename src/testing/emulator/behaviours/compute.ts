import { gatewayRefusal } from '../http.js';
import { parseId } from '../address.js';
import { sameText, textAt } from '../json.js';
import type { Row, Write } from './behaviour.js';

export const COMPUTE: readonly Row[] = [
  {
    type: 'Microsoft.Compute/virtualMachines',
    check: requireAuxiliaryToken,
    writeLimit: { name: 'Microsoft.Compute/PutVMResource', perMinute: 12 },
  },
];

/** An image in another subscription, which the emulator does not hold, counts as another tenant's. */
function requireAuxiliaryToken({ address, request, find }: Write): void {
  const image = parseId(textAt(request.body, 'properties.storageProfile.imageReference.id') ?? '');
  if (!image?.subscriptionId || sameText(image.subscriptionId, address.subscriptionId) || find(image.id)) return;
  if (request.headers['x-ms-authorization-auxiliary']?.startsWith('Bearer ')) return;
  throw gatewayRefusal(
    403,
    'LinkedAuthorizationFailed',
    `The current tenant is not authorized to access linked subscription '${image.subscriptionId}'.`,
  );
}
