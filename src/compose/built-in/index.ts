import { aiProject } from './ai-project.js';
import { appService } from './app-service.js';
import { containerApp } from './container-app.js';
import { cosmos } from './cosmos.js';
import { eventHubs } from './event-hubs.js';
import { keyVault } from './key-vault.js';
import { managedRedis } from './managed-redis.js';
import { mongo } from './mongo.js';
import { mysql } from './mysql.js';
import { openAiModel } from './openai.js';
import { postgres } from './postgres.js';
import { redis } from './redis.js';
import { search } from './search.js';
import { serviceBus } from './service-bus.js';
import { storage } from './storage.js';

/** The types whose offering Azure is retiring, and what follows each. An App that has one keeps it. */
export const SUCCESSORS: ReadonlyMap<unknown, string> = new Map([[redis, managedRedis.type]]);

/** The modules that come with Armature, by type. */
export const builtIn = {
  'host.containerapp': containerApp,
  'host.appservice': appService,
  'db.postgres': postgres,
  'db.mysql': mysql,
  'db.managedredis': managedRedis,
  'db.redis': redis,
  'db.cosmos': cosmos,
  'db.mongo': mongo,
  storage,
  'messaging.servicebus': serviceBus,
  'messaging.eventhubs': eventHubs,
  keyvault: keyVault,
  'ai.openai.model': openAiModel,
  'ai.project': aiProject,
  'ai.search': search,
} as const;
