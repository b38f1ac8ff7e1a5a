/** `env` without whatever could lead to real Azure, and with loopback kept away from any proxy. */
export function withoutAzure(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !/^(ARM|AZURE|MSAL|MSI|IDENTITY)_/.test(name));
  const noProxy = ['127.0.0.1', env.NO_PROXY ?? env.no_proxy].filter(Boolean).join(',');
  return { ...Object.fromEntries(kept), NO_PROXY: noProxy, no_proxy: noProxy };
}
