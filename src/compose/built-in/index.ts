import type { JsonObject } from '../../json/value.js';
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

/** What `add` and `swap` write into a new entry, where a default has gone stale and running Apps depend on it. */
export const FIRST_SETTINGS: ReadonlyMap<unknown, JsonObject> = new Map([[openAiModel, { model: 'gpt-5.4-mini' }]]);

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
