apiVersion: v1
kind: Namespace
metadata:
  name: bowsprit
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: bowsprit
  namespace: bowsprit
