# A landing zone that one `kubectl apply -k` brings up. The provider's identity must be allowed to create a management group,
# and to assign roles. Every kind here is in the default package.
resources:
  - governance.yaml
  - network.yaml
  - security.yaml
  - workload.yaml
  - monitoring.yaml
  - locks.yaml
