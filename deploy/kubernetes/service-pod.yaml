# What the six Deployments of services.yaml have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: each-service
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { tier: service }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '3000' }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # WARRANT_DRAIN_S, and time to answer the last requests.
      terminationGracePeriodSeconds: 80
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { tier: service } }
          matchLabelKeys: [app]
      containers:
        - name: service
          image: warrant
          ports: [{ name: http, containerPort: 3000 }]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: warrant-servers, key: DATABASE_URL } }
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: warrant-servers, key: NATS_PASSWORD } }
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: warrant-servers, key: REDIS_PASSWORD } }
            - { name: NATS_URL, value: 'nats://warrant:$(NATS_PASSWORD)@nats:4222' }
            - { name: REDIS_URL, value: 'redis://:$(REDIS_PASSWORD)@redis:6379' }
          # The port opens once the database is migrated.
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: '/health/ready?exclude=redis', port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
