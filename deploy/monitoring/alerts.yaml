# Prometheus rules. Each alert has a row under Runbook in docs/operations.md.
groups:
  - name: warrant
    rules:
      - alert: WarrantServiceMissing
        expr: |
          label_replace(absent(warrant_bus_listeners{services=~".*gateway.*"}), "service", "gateway", "", "")
          or label_replace(absent(warrant_bus_listeners{services=~".*orchestrator.*"}), "service", "orchestrator", "", "")
          or label_replace(absent(warrant_bus_listeners{services=~".*worker.*"}), "service", "worker", "", "")
          or label_replace(absent(warrant_bus_listeners{services=~".*tool-executor.*"}), "service", "tool-executor", "", "")
          or label_replace(absent(warrant_bus_listeners{services=~".*hitl.*"}), "service", "hitl", "", "")
          or label_replace(absent(warrant_bus_listeners{services=~".*memory.*"}), "service", "memory", "", "")
        for: 2m
        labels: { severity: critical }
        annotations: { summary: 'No replica of {{ $labels.service }} answers.' }

      - alert: WarrantServerDown
        expr: min by (dependency) (warrant_dependency_up{dependency!="redis"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: 'A service cannot use {{ $labels.dependency }}.' }

      - alert: WarrantRedisDown
        expr: min(warrant_dependency_up{dependency="redis"}) == 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Redis is away, so each process keeps the rate limits by itself.' }

      - alert: WarrantRequestsFailing
        expr: |
          sum(rate(warrant_http_request_seconds_count{status=~"5..", route!="/health/ready"}[5m]))
          / sum(rate(warrant_http_request_seconds_count{route=~"/api/.*"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations: { summary: '{{ $value | humanizePercentage }} of requests fail.' }

      - alert: WarrantQueueSlow
        expr: |
          histogram_quantile(0.95, sum by (queue, le) (rate(warrant_queue_wait_seconds_bucket{lane="front", queue!="documents"}[5m]))) > 30
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Every tenant waits for {{ $labels.queue }}.' }

      - alert: WarrantSessionSilent
        expr: max(warrant_session_silence_seconds{status="running"}) > 3600
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'A running session has had no event for {{ $value | humanizeDuration }}.' }

      - alert: WarrantEventsLate
        expr: histogram_quantile(0.95, sum by (le) (rate(warrant_event_delay_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Events take {{ $value | humanizeDuration }} to reach their viewers.' }

      - alert: WarrantTaskSetAside
        expr: sum(increase(warrant_tasks_set_aside_total[30m])) > 0
        labels: { severity: warning }
        annotations: { summary: 'A task crashed its process until it was set aside.' }

      - alert: WarrantModelFailing
        expr: |
          sum by (model) (rate(warrant_model_call_seconds_count{outcome=~"failed|unusable"}[10m]))
          / sum by (model) (rate(warrant_model_call_seconds_count[10m])) > 0.2
        for: 5m
        labels: { severity: critical }
        annotations: { summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.model }} fail.' }

      - alert: WarrantModelRateLimited
        expr: sum(warrant_model_calls_waiting) > 0
        for: 15m
        labels: { severity: warning }
        annotations: { summary: "{{ $value }} calls wait for the model's rate limit." }

      - alert: WarrantSourceFailing
        expr: |
          sum by (tool) (rate(warrant_tool_calls_total{status="failed"}[15m]))
          / sum by (tool) (rate(warrant_tool_calls_total[15m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations: { summary: '{{ $value | humanizePercentage }} of {{ $labels.tool }} calls fail.' }
