# Point your ingress at the port http. The port metrics is for Prometheus alone.
apiVersion: v1
kind: Service
metadata:
  name: bowsprit
  namespace: bowsprit
  labels:
    app.kubernetes.io/name: bowsprit
spec:
  selector:
    app.kubernetes.io/name: bowsprit
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: metrics, port: 9090, targetPort: metrics}
