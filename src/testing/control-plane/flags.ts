/** Files in the control plane's folder, which is every server's working directory. */
export const FILES = {
  cert: 'tls.crt',
  key: 'tls.key',
  accountKey: 'accounts.key',
  tokens: 'tokens.csv',
  kubeconfig: 'controllers.kubeconfig',
} as const;

// etcd has no authentication, so it listens on Unix sockets in the private folder, where two control planes cannot
// mix up their stores either. It insists on names shaped like host:port. Being relative, they fit the length limit
// on socket paths however deep the folder is.
export const ETCD_SOCKET = 'etcd-client:0';
const ETCD_URL = `unix://${ETCD_SOCKET}`;
const PEER_URL = 'unix://etcd-peer:0';

/**
 * etcd takes ETCD_* variables as flags, and refuses to start when one repeats a flag. It only warns of one that it does
 * not know, so an old etcd starts with this one too. The store is thrown away, so it need not reach the disk.
 */
export function etcdEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !name.startsWith('ETCD_'));
  return { ...Object.fromEntries(kept), ETCD_UNSAFE_NO_FSYNC: 'true' };
}

export function etcdFlags(): string[] {
  return [
    '--data-dir=etcd',
    `--listen-client-urls=${ETCD_URL}`,
    `--advertise-client-urls=${ETCD_URL}`,
    `--listen-peer-urls=${PEER_URL}`,
    `--initial-advertise-peer-urls=${PEER_URL}`,
    `--initial-cluster=default=${PEER_URL}`,
    '--enable-grpc-gateway=false',
    // Even a lone member waits out an election timeout before it serves.
    '--heartbeat-interval=20',
    '--election-timeout=100',
  ];
}

export function apiServerFlags(port: number): string[] {
  return [
    `--etcd-servers=${ETCD_URL}`,
    '--bind-address=127.0.0.1',
    `--secure-port=${port}`,
    // The endpoint reconciler rejects a loopback address, and no pod will ever look for this server.
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.0.0.0/24',
    `--tls-cert-file=${FILES.cert}`,
    `--tls-private-key-file=${FILES.key}`,
    `--token-auth-file=${FILES.tokens}`,
    '--authorization-mode=RBAC',
    '--service-account-issuer=https://kubernetes.default.svc',
    `--service-account-key-file=${FILES.accountKey}`,
    `--service-account-signing-key-file=${FILES.accountKey}`,
  ];
}

export function controllerManagerFlags(): string[] {
  return [
    `--kubeconfig=${FILES.kubeconfig}`,
    `--root-ca-file=${FILES.cert}`,
    '--secure-port=0',
    '--leader-elect=false',
    '--controllers=garbagecollector,namespace,serviceaccount,clusterrole-aggregation,root-ca-cert-publisher',
    '--kube-api-qps=200',
    '--kube-api-burst=400',
  ];
}
