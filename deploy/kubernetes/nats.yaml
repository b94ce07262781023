# One server is enough: whatever it loses is sent again from Postgres. Its volume only saves that delay.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: nats }
spec:
  serviceName: nats
  selector: { matchLabels: { app: nats } }
  template:
    metadata: { labels: { app: nats } }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nats
          image: nats:2.11-alpine
          command: [nats-server, -js, -sd, /data, -m, '8222', --user, warrant, --pass, $(PASSWORD)]
          env:
            - name: PASSWORD
              valueFrom: { secretKeyRef: { name: warrant-servers, key: NATS_PASSWORD } }
          ports: [{ name: client, containerPort: 4222 }, { name: monitor, containerPort: 8222 }]
          readinessProbe: { httpGet: { path: /healthz, port: monitor } }
          livenessProbe: { httpGet: { path: /healthz, port: monitor }, failureThreshold: 12 }
          resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { memory: 1Gi } }
          volumeMounts: [{ name: data, mountPath: /data }]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 5Gi } } }
---
apiVersion: v1
kind: Service
metadata: { name: nats }
spec:
  selector: { app: nats }
  ports: [{ name: client, port: 4222 }, { name: monitor, port: 8222 }]
