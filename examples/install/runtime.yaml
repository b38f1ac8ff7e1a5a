# Two replicas with probes, which sign in by workload identity.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-armature
spec:
  serviceAccountTemplate:
    metadata:
      # The federated credential names this account. By default its name would change with every upgrade.
      name: provider-armature
      annotations:
        azure.workload.identity/client-id: 00000000-0000-0000-0000-000000000000
  deploymentTemplate:
    spec:
      replicas: 2
      selector: {}
      template:
        metadata:
          labels:
            azure.workload.identity/use: 'true'
        spec:
          containers:
            - name: package-runtime
              # One replica works and the other stands by. Never run two without this.
              args: [--leader-election]
              livenessProbe:
                httpGet: { path: /healthz, port: 8081 }
                timeoutSeconds: 5
              readinessProbe:
                httpGet: { path: /readyz, port: 8081 }
                timeoutSeconds: 5
              securityContext:
                runAsUser: 2000
                runAsGroup: 2000
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
