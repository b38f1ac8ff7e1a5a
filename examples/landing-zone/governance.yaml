# A management group that holds the config's subscription, with a policy and a budget.
apiVersion: management.arm.m.crossplane.io/v1beta1
kind: ManagementGroup
metadata:
  name: corp
spec:
  forProvider:
    parentId: /
    properties:
      displayName: Corp
---
apiVersion: management.arm.m.crossplane.io/v1beta1
kind: Subscription
metadata:
  name: corp
spec:
  forProvider:
    parentIdRef: { name: corp }
  valuesFrom:
    - path: metadata.annotations[crossplane.io/external-name]
      template: ${config.subscriptionId}
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: PolicyDefinition
metadata:
  name: allowed-locations
spec:
  forProvider:
    parentIdRef: { apiVersion: management.arm.m.crossplane.io/v1beta1, kind: ManagementGroup, name: corp }
    properties:
      displayName: Allowed locations
      mode: Indexed
      policyRule:
        if: { field: location, notIn: [westeurope, global] }
        then: { effect: deny }
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: PolicyAssignment
metadata:
  name: allowed-locations
spec:
  forProvider:
    parentIdRef: { apiVersion: management.arm.m.crossplane.io/v1beta1, kind: ManagementGroup, name: corp }
    properties:
      displayName: Allowed locations
      policyDefinitionIdRef:
        { apiVersion: authorization.arm.m.crossplane.io/v1beta1, kind: PolicyDefinition, name: allowed-locations }
---
apiVersion: consumption.arm.m.crossplane.io/v1beta1
kind: Budget
metadata:
  name: monthly
spec:
  forProvider:
    properties:
      category: Cost
      amount: 2000
      timeGrain: Monthly
      timePeriod:
        # Azure wants the first day of this month, or of one soon after.
        startDate: '2027-01-01T00:00:00Z'
      notifications:
        nearlySpent: { enabled: true, operator: GreaterThan, threshold: 80, contactEmails: [platform@example.org] }
