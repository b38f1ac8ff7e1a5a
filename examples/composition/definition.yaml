# What a team asks for: a place for its files, its secrets and its images.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: workspaces.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names: { kind: Workspace, plural: workspaces }
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [location]
              properties:
                location: { type: string }
                redundancy: { type: string, enum: [LRS, ZRS, GRS], default: LRS }
            status:
              type: object
              properties:
                blobEndpoint: { type: string }
                vaultUri: { type: string }
                loginServer: { type: string }
