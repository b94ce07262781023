apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: deny-by-default }
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
# Services reach the three servers and DNS, and never one another. Only Prometheus reaches them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: services }
spec:
  podSelector: { matchLabels: { tier: service } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ namespaceSelector: { matchLabels: { warrant/scrapes: 'true' } } }]
      ports: [{ port: 3000 }]
  egress:
    - to: [{ podSelector: { matchExpressions: [{ key: app, operator: In, values: [nats, redis] }] } }]
      ports: [{ port: 4222 }, { port: 6379 }]
    # Postgres, wherever it is. Narrow this to its address.
    - ports: [{ port: 5432 }]
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to: [{ namespaceSelector: { matchLabels: { warrant/collects-traces: 'true' } } }]
      ports: [{ port: 4318 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: gateway }
spec:
  podSelector: { matchLabels: { app: gateway } }
  policyTypes: [Ingress]
  ingress:
    - from: [{ namespaceSelector: { matchLabels: { warrant/proxies: 'true' } } }]
      ports: [{ port: 3000 }]
---
# For the identity provider, the model, the sources and webhooks. Add a rule for any on another port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: outside }
spec:
  podSelector:
    matchExpressions: [{ key: app, operator: In, values: [gateway, worker, memory, tool-executor, hitl] }]
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: servers }
spec:
  podSelector: { matchExpressions: [{ key: app, operator: In, values: [nats, redis] }] }
  policyTypes: [Ingress]
  ingress:
    - from: [{ podSelector: { matchLabels: { tier: service } } }]
      ports: [{ port: 4222 }, { port: 6379 }]
    # NATS's monitoring takes no password.
    - from: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: keda } } }]
      ports: [{ port: 8222 }]
