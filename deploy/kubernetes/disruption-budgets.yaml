# NATS and Redis have none: each is one pod, whose absence the services wait out.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: gateway }
spec:
  selector: { matchLabels: { app: gateway } }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: orchestrator }
spec:
  selector: { matchLabels: { app: orchestrator } }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: worker }
spec:
  selector: { matchLabels: { app: worker } }
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: tool-executor }
spec:
  selector: { matchLabels: { app: tool-executor } }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: hitl }
spec:
  selector: { matchLabels: { app: hitl } }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: memory }
spec:
  selector: { matchLabels: { app: memory } }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
