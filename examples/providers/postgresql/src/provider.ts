import { createProvider } from 'crossplane-armature';
import { Database, databases } from './database.ts';
import { Role, roles } from './role.ts';
import { Server } from './server.ts';

export const provider = createProvider({
  group: 'postgresql.example.org',
  sources: ['ConnectionSecret', 'Secret'],
  config: {
    type: 'object',
    properties: {
      database: { type: 'string', minLength: 1, default: 'postgres', description: 'The one to connect to.' },
      sslMode: { type: 'string', enum: ['verify-full', 'disable'], default: 'verify-full' },
      caBundle: { type: 'string', description: 'The authorities to trust, in PEM. The default is the public ones.' },
    },
  },
  connect: ({ credentials, config }) => Server.connect(credentials, config.spec),
  disconnect: (server) => server.close(),
})
  .manage(Role, roles)
  .manage(Database, databases);
