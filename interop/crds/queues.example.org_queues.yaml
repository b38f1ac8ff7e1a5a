---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.0
  name: queues.queues.example.org
spec:
  group: queues.example.org
  names:
    categories:
      - crossplane
      - managed
      - queues
    kind: Queue
    listKind: QueueList
    plural: queues
    singular: queue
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
            spec:
              properties:
                forProvider:
                  properties:
                    deadLetterQueueId:
                      type: string
                    deadLetterQueueIdRef:
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        policy:
                          properties:
                            resolution:
                              default: Required
                              enum:
                                - Required
                                - Optional
                              type: string
                            resolve:
                              enum:
                                - Always
                                - IfNotPresent
                              type: string
                          type: object
                      required:
                        - name
                      type: object
                    deadLetterQueueIdSelector:
                      properties:
                        matchControllerRef:
                          type: boolean
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                        namespace:
                          type: string
                        policy:
                          properties:
                            resolution:
                              default: Required
                              enum:
                                - Required
                                - Optional
                              type: string
                            resolve:
                              enum:
                                - Always
                                - IfNotPresent
                              type: string
                          type: object
                      type: object
                    description:
                      type: string
                    passwordSecretRef:
                      properties:
                        key:
                          type: string
                        name:
                          type: string
                      required:
                        - key
                        - name
                      type: object
                    region:
                      type: string
                    retentionDays:
                      default: 7
                      format: int64
                      type: integer
                  required:
                    - region
                  type: object
                managementPolicies:
                  default:
                    - '*'
                  items:
                    enum:
                      - Observe
                      - Create
                      - Update
                      - Delete
                      - LateInitialize
                      - '*'
                    type: string
                  type: array
                providerConfigRef:
                  default:
                    kind: ClusterProviderConfig
                    name: default
                  properties:
                    kind:
                      type: string
                    name:
                      type: string
                  required:
                    - kind
                    - name
                  type: object
                writeConnectionSecretToRef:
                  properties:
                    name:
                      type: string
                  required:
                    - name
                  type: object
              required:
                - forProvider
              type: object
            status:
              properties:
                atProvider:
                  properties:
                    id:
                      type: string
                    url:
                      type: string
                  type: object
                conditions:
                  items:
                    properties:
                      lastTransitionTime:
                        format: date-time
                        type: string
                      message:
                        type: string
                      observedGeneration:
                        format: int64
                        type: integer
                      reason:
                        type: string
                      status:
                        type: string
                      type:
                        type: string
                    required:
                      - lastTransitionTime
                      - reason
                      - status
                      - type
                    type: object
                  type: array
                  x-kubernetes-list-map-keys:
                    - type
                  x-kubernetes-list-type: map
                lastHandledReconcileAt:
                  type: string
                observedGeneration:
                  format: int64
                  type: integer
              type: object
          required:
            - spec
          type: object
      served: true
      storage: true
      subresources:
        status: {}
