/** The kind `ArmAction`. */
import type { KindSchema } from '../runtime/crds/managed.js';
import { referable } from '../runtime/crds/references.js';
import { freeForm, object, text } from '../runtime/crds/schema.js';
import type { InputRules } from '../runtime/inputs.js';
import { ARM_RESOURCE } from './api.js';
import { DEPENDENCIES } from './arm-options.js';
import { DEPENDS_ON } from './kinds/inputs.js';

export const ACTION_INPUTS: InputRules = {
  references: [{ path: 'resourceId', targets: [ARM_RESOURCE] }],
  valuesTarget: ARM_RESOURCE,
  dependsOn: DEPENDS_ON,
};

export function actionSchema(): KindSchema {
  const fields = {
    ...referable('resourceId', text('The ID of the resource to act on.')),
    action: text('The last segment of the POST, such as restart or regenerateKey.', { pattern: '^[A-Za-z][\\w-]*$' }),
    apiVersion: text("The default is that of the resource's kind.", { pattern: '^\\d[\\w.-]*$' }),
    body: freeForm('The body of the POST.'),
    trigger: text('Any text, such as a date. It is not sent: change it to run the action again.'),
  };
  return {
    description: 'A POST on an Azure resource, sent once for each edit of forProvider or valuesFrom.',
    spec: {
      forProvider: object('What to do, and to what.', fields, { required: ['action'] }),
      arm: object('When to do it.', { dependsOn: DEPENDENCIES }),
    },
    atProvider: object('The last run that succeeded. Its result is never kept.', {
      resourceId: text('What it acted on.'),
      action: text('What it did.'),
      finishedAt: text('When it was seen to end.', { format: 'date-time' }),
    }),
    printerColumns: [{ name: 'ACTION', type: 'string', jsonPath: '.spec.forProvider.action' }],
  };
}
