/** What a type publishes in its connection Secret without being asked. */
export interface Connection {
  readonly details: Details;
  /** Details that grant access. */
  readonly credentials?: Details;
  /** The resource takes no such credentials while this path has one of these values, and may refuse to list them. */
  readonly off?: { readonly path: string; readonly when: readonly (string | boolean | undefined)[] };
}

/** By key of the Secret. A list of parts is joined, and has no value unless every part has one. */
type Details = Readonly<Record<string, Part | readonly Part[]>>;

/** Literal text, or where to find some. */
export type Part = string | Source;

export interface Source {
  /** Into the resource, or into the result of `action`. */
  readonly path: string;
  readonly action?: string;
  /** The action is that of this child, given as `{type}/{name}`. */
  readonly child?: string;
  /** Takes only what the first group matches. */
  readonly pick?: RegExp;
  readonly base64?: true;
}

const own = (path: string, pick?: RegExp): Source => ({ path: `properties.${path}`, pick });
const listed = (action: string, path: string): Source => ({ action, path });
const LOCAL_AUTH = { path: 'properties.disableLocalAuth', when: [true] };

const STORAGE_KEY = listed('listKeys', 'keys[keyName=key1].value');
/** Differs by cloud. Not every kind of account has a blob endpoint to take it from. */
const STORAGE_SUFFIX = own('primaryEndpoints', /\.(?:blob|file)\.([^/"]+)/);

export const STORAGE: Connection = {
  details: { endpoint: own('primaryEndpoints.blob'), username: { path: 'name' } },
  credentials: {
    password: STORAGE_KEY,
    connectionString: [
      'DefaultEndpointsProtocol=https;AccountName=',
      { path: 'name' },
      ';AccountKey=',
      STORAGE_KEY,
      ';EndpointSuffix=',
      STORAGE_SUFFIX,
    ],
  },
  off: { path: 'properties.allowSharedKeyAccess', when: [false] },
};

function databaseServer(port: string, off?: Connection['off']): Connection {
  return {
    details: { endpoint: own('fullyQualifiedDomainName'), port, username: own('administratorLogin') },
    credentials: { password: own('administratorLoginPassword') },
    off,
  };
}

export const POSTGRESQL = databaseServer('5432', { path: 'properties.authConfig.passwordAuth', when: ['Disabled'] });
export const MYSQL = databaseServer('3306');
export const SQL = databaseServer('1433', {
  path: 'properties.administrators.azureADOnlyAuthentication',
  when: [true],
});

export const COSMOS_DB: Connection = {
  details: { endpoint: own('documentEndpoint') },
  credentials: {
    password: listed('listKeys', 'primaryMasterKey'),
    connectionString: listed('listConnectionStrings', 'connectionStrings[0].connectionString'),
  },
  off: LOCAL_AUTH,
};

export const REDIS: Connection = {
  details: { endpoint: own('hostName'), port: own('sslPort') },
  credentials: { password: listed('listKeys', 'primaryKey') },
  off: { path: 'properties.disableAccessKeyAuthentication', when: [true] },
};

function ruleKeys(child?: string): Details {
  const key = (path: string): Source => ({ ...listed('listKeys', path), child });
  return { username: key('keyName'), password: key('primaryKey'), connectionString: key('primaryConnectionString') };
}

/** Service Bus and Event Hubs. Their clients take the bare host. */
export const MESSAGING_NAMESPACE: Connection = {
  details: { endpoint: own('serviceBusEndpoint', /\/\/([^:/]+)/) },
  credentials: ruleKeys('authorizationRules/RootManageSharedAccessKey'),
  off: LOCAL_AUTH,
};
export const MESSAGING_RULE: Connection = { details: {}, credentials: ruleKeys() };

export const REGISTRY: Connection = {
  details: { endpoint: own('loginServer') },
  credentials: {
    username: listed('listCredentials', 'username'),
    password: listed('listCredentials', 'passwords[name=password].value'),
  },
  off: { path: 'properties.adminUserEnabled', when: [false, undefined] },
};

/** The user's kubeconfig, unlike the administrator's, is there with local accounts off. It then holds no credential. */
export const KUBERNETES: Connection = {
  details: {
    endpoint: own('fqdn'),
    kubeconfig: { ...listed('listClusterUserCredential', 'kubeconfigs[0].value'), base64: true },
  },
};

export const COGNITIVE_SERVICES: Connection = {
  details: { endpoint: own('endpoint') },
  credentials: { password: listed('listKeys', 'key1') },
  off: LOCAL_AUTH,
};

export const SEARCH: Connection = {
  details: { endpoint: own('endpoint') },
  credentials: { password: listed('listAdminKeys', 'primaryKey') },
  off: LOCAL_AUTH,
};

export const APP_CONFIGURATION: Connection = {
  details: { endpoint: own('endpoint') },
  credentials: { connectionString: listed('listKeys', 'value[name=Primary].connectionString') },
  off: LOCAL_AUTH,
};

/** Clients need the connection string even when they sign in through Entra. */
export const APPLICATION_INSIGHTS: Connection = {
  details: {
    appId: own('AppId'),
    connectionString: own('ConnectionString'),
    instrumentationKey: own('InstrumentationKey'),
  },
};

export const LOG_ANALYTICS: Connection = {
  details: { workspaceId: own('customerId') },
  credentials: { password: listed('sharedKeys', 'primarySharedKey') },
  off: { path: 'properties.features.disableLocalAuth', when: [true] },
};

export const IDENTITY: Connection = {
  details: { clientId: own('clientId'), principalId: own('principalId'), tenantId: own('tenantId') },
};
