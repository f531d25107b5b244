# Three replicas on a PostgreSQL database that you provide.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - disruption-budget.yaml
patches:
  - path: statefulset.yaml
# To run jobs too:
# components: [../job-runner]
