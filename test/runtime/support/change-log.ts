/** A change-log service, made of gRPC's own server and its own decoder. */
import { promisify } from 'node:util';
import { Server, ServerCredentials, type ServiceDefinition, type UntypedHandleCall } from '@grpc/grpc-js';
import { fromJSON } from '@grpc/proto-loader';

const message = (fields: Record<string, [id: number, type: string, extras?: object]>, rest = {}) => ({
  fields: Object.fromEntries(
    Object.entries(fields).map(([name, [id, type, extras]]) => [name, { id, type, ...extras }]),
  ),
  ...rest,
});

const MAP = { keyType: 'string' };
const TYPES = {
  ChangeLogService: { methods: { SendChangeLog: { requestType: 'Request', responseType: 'Response' } } },
  Request: message({ entry: [1, 'Entry'] }),
  Response: message({}),
  Entry: message({
    timestamp: [1, 'Timestamp'],
    provider: [2, 'string'],
    apiVersion: [3, 'string'],
    kind: [4, 'string'],
    name: [5, 'string'],
    externalName: [6, 'string'],
    operation: [7, 'Operation'],
    snapshot: [8, 'Struct'],
    errorMessage: [9, 'string'],
    additionalDetails: [10, 'string', MAP],
  }),
  Operation: { values: { UNSPECIFIED: 0, CREATE: 1, UPDATE: 2, DELETE: 3 } },
  Timestamp: message({ seconds: [1, 'int64'], nanos: [2, 'int32'] }),
  Struct: message({ fields: [1, 'Value', MAP] }),
  List: message({ values: [1, 'Value', { rule: 'repeated' }] }),
  Value: message({
    null: [1, 'int32'],
    number: [2, 'double'],
    string: [3, 'string'],
    bool: [4, 'bool'],
    struct: [5, 'Struct'],
    list: [6, 'List'],
  }),
};

interface Value {
  struct?: { fields?: Record<string, Value> };
  list?: { values?: Value[] };
}

function plain({ struct, list, ...scalar }: Value): unknown {
  if (struct) return Object.fromEntries(Object.entries(struct.fields ?? {}).map(([key, value]) => [key, plain(value)]));
  if (list) return (list.values ?? []).map(plain);
  return 'null' in scalar ? null : Object.values(scalar)[0];
}

export async function serveChangeLog(socketPath: string, refusal?: { code: number; details: string }) {
  const entries: Record<string, unknown>[] = [];
  const root = ['v1alpha1', 'proto', 'changelogs'].reduce<object>((nested, name) => ({ [name]: { nested } }), TYPES);
  const services = fromJSON({ nested: root } as Parameters<typeof fromJSON>[0], { enums: String, longs: Number });
  const take = (
    { request: { entry } }: { request: { entry: { snapshot: object } } },
    reply: (...args: unknown[]) => void,
  ) => {
    entries.push({ ...entry, snapshot: plain({ struct: entry.snapshot }) });
    reply(refusal, {});
  };
  const server = new Server();
  server.addService(services['changelogs.proto.v1alpha1.ChangeLogService'] as ServiceDefinition, {
    SendChangeLog: take as UntypedHandleCall,
  });
  await promisify(server.bindAsync.bind(server))(`unix:${socketPath}`, ServerCredentials.createInsecure());
  return { entries, stop: () => server.forceShutdown() };
}
