# Pods of any namespace but the jobs' may reach Bowsprit. A load balancer outside the cluster needs an ipBlock here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: not-from-jobs
  namespace: bowsprit
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: NotIn, values: [bowsprit-jobs]}
---
# Nothing may connect to a job, not even another job.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: no-ingress
  namespace: bowsprit-jobs
spec:
  podSelector: {}
  policyTypes: [Ingress]
