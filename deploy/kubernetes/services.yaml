# service-pod.yaml adds the image, servers, probes and security settings to each Deployment.
apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway, labels: { tier: service } }
spec:
  replicas: 2
  selector: { matchLabels: { app: gateway } }
  template:
    metadata: { labels: { app: gateway } }
    spec:
      containers:
        - name: service
          command: [node, apps/gateway/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
            - secretRef: { name: warrant-gateway }
          resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }
          # Proxies take a moment to learn that a pod is leaving.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
---
apiVersion: v1
kind: Service
metadata: { name: gateway }
spec:
  selector: { app: gateway }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: orchestrator, labels: { tier: service } }
spec:
  replicas: 2
  selector: { matchLabels: { app: orchestrator } }
  template:
    metadata: { labels: { app: orchestrator } }
    spec:
      containers:
        - name: service
          command: [node, apps/orchestrator/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
          resources: { requests: { cpu: 500m, memory: 256Mi }, limits: { memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker, labels: { tier: service } }
spec:
  # KEDA sets the replicas.
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      containers:
        - name: service
          command: [node, apps/worker/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
            - secretRef: { name: warrant-model, optional: true }
          resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 1536Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: tool-executor, labels: { tier: service } }
spec:
  replicas: 2
  selector: { matchLabels: { app: tool-executor } }
  template:
    metadata: { labels: { app: tool-executor } }
    spec:
      containers:
        - name: service
          command: [node, apps/tool-executor/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
            - secretRef: { name: warrant-sources, optional: true }
          resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 1536Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: hitl, labels: { tier: service } }
spec:
  replicas: 2
  selector: { matchLabels: { app: hitl } }
  template:
    metadata: { labels: { app: hitl } }
    spec:
      containers:
        - name: service
          command: [node, apps/hitl/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
          resources: { requests: { cpu: 50m, memory: 192Mi }, limits: { memory: 512Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: memory, labels: { tier: service } }
spec:
  replicas: 2
  selector: { matchLabels: { app: memory } }
  template:
    metadata: { labels: { app: memory } }
    spec:
      containers:
        - name: service
          command: [node, apps/memory/dist/main.js]
          envFrom:
            - configMapRef: { name: warrant }
            - secretRef: { name: warrant-model, optional: true }
          # Each reader of an upload may take WARRANT_PARSE_MEGABYTES.
          resources: { requests: { cpu: 500m, memory: 1Gi }, limits: { memory: 6Gi } }
