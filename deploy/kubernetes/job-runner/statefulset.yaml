apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bowsprit
  namespace: bowsprit
spec:
  template:
    spec:
      automountServiceAccountToken: true
      containers:
        - name: bowsprit
          env:
            - {name: BOWSPRIT_JOB_RUNNER, value: kubernetes}
