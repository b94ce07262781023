# See docs/deployment.md. Postgres is yours to provide: it holds everything that must not be lost.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: warrant

images:
  - name: warrant
    newName: registry.example.org/warrant
    newTag: 0.1.0

# Settings that are not secret, for all six services. A change to them rolls the pods.
configMapGenerator:
  - name: warrant
    literals:
      - WARRANT_DRAIN_S=60
      # - WARRANT_PUBLIC_URL=https://warrant.example.org
      # - WARRANT_MODEL=
      # - OPENAI_BASE_URL=

resources:
  - namespace.yaml
  - services.yaml
  - nats.yaml
  - redis.yaml
  - disruption-budgets.yaml
  - network-policies.yaml
  - autoscaling.yaml

patches:
  - path: service-pod.yaml
    target: { kind: Deployment, labelSelector: tier=service }
