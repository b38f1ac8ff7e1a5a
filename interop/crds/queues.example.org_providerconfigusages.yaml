---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.0
  name: providerconfigusages.queues.example.org
spec:
  group: queues.example.org
  names:
    categories:
      - crossplane
      - providerconfig
      - queues
    kind: ProviderConfigUsage
    listKind: ProviderConfigUsageList
    plural: providerconfigusages
    singular: providerconfigusage
  scope: Namespaced
  versions:
    - name: v1alpha1
      schema:
        openAPIV3Schema:
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            providerConfigRef:
              properties:
                kind:
                  type: string
                name:
                  type: string
              required:
                - kind
                - name
              type: object
            resourceRef:
              properties:
                apiVersion:
                  type: string
                kind:
                  type: string
                name:
                  type: string
                uid:
                  type: string
              required:
                - apiVersion
                - kind
                - name
              type: object
          required:
            - providerConfigRef
            - resourceRef
          type: object
      served: true
      storage: true
