# Prometheus rules for Armature. docs/monitoring.md says how to load them.
groups:
  - name: armature
    rules:
      - alert: ArmatureDriftNotRepaired
        expr: count by (job, gvk, object_namespace, object_name) (armature_drifted_fields) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.object_namespace }}/{{ $labels.object_name }} differs from its spec, and is left so'
          description: Its policies allow no update, or its config is frozen. `armature drift` shows both values.

      - alert: ArmatureDriftKeepsReturning
        expr: sum by (job, gvk) (increase(armature_writes_total{reason="drift", outcome!="failed"}[1h])) > 3
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: Something keeps changing resources of {{ $labels.gvk }}
          description: The log's records of writes name the paths. If another tool owns one, list it in spec.arm.ignoreChanges.

      - alert: ArmatureWritesFrozen
        expr: sum by (job) (armature_frozen_resources) > 0
        for: 12h
        labels: { severity: info }
        annotations:
          summary: Writes have been waiting for a frozen provider config for 12 hours
          description: '`armature status -A --unhealthy` lists them. Remove spec.freeze from the config to let them go.'

      - alert: ArmatureObjectsNotSynced
        expr: crossplane_managed_resource_exists - crossplane_managed_resource_synced - armature_frozen_resources > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Objects of {{ $labels.gvk }} are not Synced
          description: '`armature status -A --unhealthy` says why.'

      - alert: ArmatureRequestsFailing
        expr: >-
          sum by (job, service) (rate(armature_arm_requests_total{code=~"5..|none"}[15m]))
          / sum by (job, service) (rate(armature_arm_requests_total[15m])) > 0.05
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of the requests to {{ $labels.service }} fail or get no answer
          description: Check Azure's service health, and the provider's network.

      - alert: ArmatureThrottled
        expr: sum by (job, service, limit) (rate(armature_arm_throttled_requests_total[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Azure keeps throttling {{ $labels.limit }} of {{ $labels.service }}
          description: Poll less often, or spread the load over more identities.

      - alert: ArmatureRequestBudgetLow
        expr: min by (job, client_id, subscription, limit) (armature_arm_remaining_requests) < 40
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.client_id }} uses all the {{ $labels.limit }} that ARM allows in {{ $labels.subscription }}'
          description: The provider slows down to stay within the limit. Poll less often, or add an identity.

      - alert: ArmatureFallingBehind
        expr: sum by (job) (workqueue_depth{name=~".*arm.m.crossplane.io"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Objects have been waiting for their reconciles for 30 minutes without a break
          description: If Azure's limits are not the cause, raise --max-reconcile-rate, or give the provider more CPU.
