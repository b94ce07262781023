# KEDA counts a lane's tasks, both waiting and in hand, and wants a worker for each `lagThreshold` of
# them in the fuller lane. That is half of WARRANT_WORKER_CONCURRENCY, since the two lanes share a worker.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: worker }
spec:
  scaleTargetRef: { name: worker }
  minReplicaCount: 2
  # Each opens up to WARRANT_DATABASE_POOL connections.
  maxReplicaCount: 16
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.warrant.svc:8222
        account: $G
        stream: warrant_agent_tasks
        consumer: front
        lagThreshold: '128'
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.warrant.svc:8222
        account: $G
        stream: warrant_agent_tasks
        consumer: back
        lagThreshold: '128'
