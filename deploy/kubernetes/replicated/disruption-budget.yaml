apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bowsprit
  namespace: bowsprit
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: bowsprit
