# It holds only what may be lost, so it writes nothing to disk, and forgets the oldest when it is full.
apiVersion: apps/v1
kind: Deployment
metadata: { name: redis }
spec:
  selector: { matchLabels: { app: redis } }
  template:
    metadata: { labels: { app: redis } }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7.4-alpine
          command:
            [
              redis-server,
              --save,
              '',
              --maxmemory,
              256mb,
              --maxmemory-policy,
              allkeys-lru,
              --requirepass,
              $(PASSWORD),
            ]
          env:
            - name: PASSWORD
              valueFrom: { secretKeyRef: { name: warrant-servers, key: REDIS_PASSWORD } }
          ports: [{ name: client, containerPort: 6379 }]
          readinessProbe: { tcpSocket: { port: client } }
          livenessProbe: { tcpSocket: { port: client }, failureThreshold: 12 }
          resources: { requests: { cpu: 50m, memory: 128Mi }, limits: { memory: 512Mi } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata: { name: redis }
spec:
  selector: { app: redis }
  ports: [{ name: client, port: 6379 }]
