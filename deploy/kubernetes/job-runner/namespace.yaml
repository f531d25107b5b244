apiVersion: v1
kind: Namespace
metadata:
  name: bowsprit-jobs
  labels:
    # No privileged containers and no host paths, so that a job cannot take over the node that Bowsprit is on.
    pod-security.kubernetes.io/enforce: baseline
---
# For containers that state no resources.
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
  namespace: bowsprit-jobs
spec:
  limits:
    - type: Container
      defaultRequest: {cpu: 100m, memory: 128Mi}
