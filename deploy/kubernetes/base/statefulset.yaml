apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bowsprit
  namespace: bowsprit
spec:
  # Replicas that do not share a database would each answer every command. For more, use ../replicated.
  replicas: 1
  serviceName: bowsprit
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: bowsprit
  template:
    metadata:
      labels:
        app.kubernetes.io/name: bowsprit
    spec:
      serviceAccountName: bowsprit
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 200 # longer than --grace-period
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: bowsprit
          image: bowsprit
          envFrom:
            - configMapRef: {name: bowsprit-env}
          env:
            - {name: BOWSPRIT_PLUGIN_CONFIG, value: /etc/bowsprit/config/plugins.yaml}
            - {name: BOWSPRIT_CONFIG_PATH, value: /etc/bowsprit/config/config.yaml}
            - {name: BOWSPRIT_HMAC_SECRET_FILE, value: /etc/bowsprit/secrets/hmac}
            - {name: BOWSPRIT_ADMIN_TOKEN_FILE, value: /etc/bowsprit/secrets/admin-token}
            - {name: BOWSPRIT_GITHUB_APP_PRIVATE_KEY_PATH, value: /etc/bowsprit/secrets/app.pem}
            - {name: BOWSPRIT_METRICS_PORT, value: "9090"}
          ports:
            - {name: http, containerPort: 8888}
            - {name: metrics, containerPort: 9090}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /healthz/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/bowsprit}
            - {name: config, mountPath: /etc/bowsprit/config, readOnly: true}
            - {name: secrets, mountPath: /etc/bowsprit/secrets, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: bowsprit-config}
        - name: secrets
          secret: {secretName: bowsprit, defaultMode: 0440}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 30Gi} # the git cache alone may take 10 GiB
