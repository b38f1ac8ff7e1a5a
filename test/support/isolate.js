/** Removes whatever in the environment could lead a test to a real cluster, to Azure, or through a proxy. */
export default function isolate() {
  for (const name of Object.keys(process.env)) {
    if (/^(AZURE_|MSAL_|MSI_|IDENTITY_|KUBECONFIG$|KUBERNETES_|(HTTPS?|ALL|NO)_PROXY$)/i.test(name)) {
      delete process.env[name];
    }
  }
}
