/** What keeps a run inside its own group, and takes the group away afterwards. */
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../dist/testing/programs/index.js';
import type { Azure } from './azure.ts';
import { RUN_TAG, type Estate, type Member } from './estate.ts';
import { until, type Pace } from './pace.ts';

/** Only reads. It is also where wrong credentials show. */
export async function checkVacant(azure: Azure, estate: Estate): Promise<void> {
  const existing = await azure.get(estate.group).catch((cause: unknown) => {
    const advice = 'Check the credentials, and that the principal is Contributor on the subscription';
    throw new Error(`cannot read the subscription: ${messageOf(cause)}\n${advice}`, { cause });
  });
  if (existing) throw new Error(`${estate.group.id} exists already; run again, for another name`);

  // The provider would register them by itself, which is a lasting change to the subscription.
  const namespaces = Object.values(estate).flatMap(({ id }) => /\/providers\/([^/]+)/.exec(id)?.[1] ?? []);
  for (const namespace of new Set(namespaces)) {
    if (await azure.isRegistered(namespace)) continue;
    throw new Error(
      `the subscription has not registered ${namespace}; run az provider register --wait -n ${namespace}`,
    );
  }
}

/** Deletes the group with all that it holds, if it has this run's tag, and resolves once it is gone. */
export async function removeGroup(azure: Azure, group: Member, pace: Pace): Promise<void> {
  try {
    const look = (): ReturnType<Azure['get']> => until(pace, () => azure.get(group));
    // A create may have been on its way when the provider was stopped.
    const found = (await look()) ?? (await sleep(pace.lag).then(look));
    if (!found) return;
    if (found.tags?.[RUN_TAG] !== group.name) throw new Error(`it lacks this run's tag ${RUN_TAG}`);

    await until(pace, async () => {
      const live = await azure.get(group);
      if (!live) return;
      // Azure gives a deletion up if something in the group is busy, so it may have to be asked again.
      if (live.properties?.provisioningState !== 'Deleting') await azure.deleteGroup(group);
      throw new Error('Azure is still deleting it');
    });
  } catch (cause) {
    const advice = `Look at what it holds, then remove it with: ${removalCommand(group)}`;
    throw new Error(`the group ${group.name} may be left behind: ${messageOf(cause)}\n${advice}`, { cause });
  }
}

export function removalCommand({ id, name }: Member): string {
  return `az group delete --subscription ${id.split('/')[2]} --name ${name}`;
}
