# Lets Bowsprit run jobs in a namespace of their own. Set `pod_namespace: bowsprit-jobs` in config.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - namespace.yaml
  - role.yaml
  - network-policy.yaml
patches:
  - path: statefulset.yaml
