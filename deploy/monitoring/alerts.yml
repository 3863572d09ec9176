# Alert rules for Prometheus. The thresholds are starting points. See docs/monitoring.md.
groups:
  - name: detent
    rules:
      - alert: DetentDown
        expr: up{job="detent"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus cannot scrape {{ $labels.instance }}. The engine is down, or refuses its login."
      - alert: DetentNoEngineReady
        expr: max by (job, cluster) (detent_engine_ready) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No engine takes clients. GET /ready on each says why."
      - alert: DetentEngineStalled
        expr: detent_engine_state{state=~"busy|hung|store_stalled"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is {{ $labels.state }}. Look at its disk or database, and at garbage collection."
      - alert: DetentStoreFull
        expr: detent_store_full == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} refuses persistent sends. Add space, or consume the deepest queues."
      - alert: DetentDiskLow
        expr: detent_disk_free_bytes / detent_disk_size_bytes < 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The disk of {{ $labels.instance }} has {{ $value | humanizePercentage }} free."
      - alert: DetentMemoryNearlyFull
        expr: detent_memory_bytes / detent_memory_limit_bytes > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The memory of {{ $labels.instance }} is {{ $value | humanizePercentage }} full. Consume the backlog, or raise the heap."
      - alert: DetentSlowSyncs
        expr: rate(detent_store_sync_seconds_total[5m]) / rate(detent_store_syncs_total[5m]) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A sync of {{ $labels.instance }} takes {{ $value | humanizeDuration }} on average."
      - alert: DetentCheckpointsFail
        expr: increase(detent_store_checkpoint_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has no room for a checkpoint."
      - alert: DetentOldMessages
        expr: detent_queue_oldest_seconds{queue!~"SYSTEM[.].*"} > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The oldest message on {{ $labels.queue }} has waited {{ $value | humanizeDuration }}."
      - alert: DetentOldPublications
        expr: detent_subscription_oldest_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The oldest message of {{ $labels.subscription }} has waited {{ $value | humanizeDuration }}."
      - alert: DetentOldUnlistedMessages
        expr: detent_unlisted_oldest_seconds{kind=~"queue|subscription"} > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.kind }} beyond metrics.max-queues has a message that has waited {{ $value | humanizeDuration }}."
      - alert: DetentDeadPublications
        expr: increase(detent_subscription_dead_lettered_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.subscription }} has made dead letters."
      - alert: DetentDeadLetters
        expr: >-
          detent_queue_messages{queue="SYSTEM.DEAD.LETTER.QUEUE"} > 0
          or increase(detent_queue_dead_lettered_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has, or has made, dead letters. detent dead-letters lists them."
      - alert: DetentInDoubt
        expr: detent_xa_oldest_seconds > 300
        labels: {severity: warning}
        annotations:
          summary: "An XA branch has been prepared for {{ $value | humanizeDuration }}. Look at its transaction manager."
      - alert: DetentLinkDown
        expr: detent_link_running == 0 and detent_link_stopped == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The channel {{ $labels.channel }} does not run. DISPLAY CHSTATUS says why."
      - alert: DetentMemberMissing
        expr: detent_group_members{role=~"absent|damaged"} > 0 and on (job, instance) detent_engine_ready == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has a member that is {{ $labels.role }}."
      - alert: DetentMemberLags
        expr: detent_group_lag_bytes > 256 * 1024 * 1024
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The member {{ $labels.member }} is {{ $value | humanize1024 }}B behind."
      - alert: DetentClockStepped
        expr: increase(detent_clock_steps_total[15m]) > 0
        labels: {severity: info}
        annotations:
          summary: "The wall clock of {{ $labels.instance }} was stepped. Only timestamps are affected."
      - alert: DetentRefusals
        expr: increase(detent_logins_refused_total[10m]) + increase(detent_rights_refused_total[10m]) > 50
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refuses many logins or requests. Its audit log says whose."
      - alert: DetentAuditFails
        expr: detent_audit_failing == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write its audit log."
      - alert: DetentCertificateExpires
        expr: detent_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: "The certificate of {{ $labels.instance }} expires in {{ $value | humanizeDuration }}."
      - alert: DetentFinding
        expr: detent_findings{kind!~"expiring_certificate|full_disk|in_doubt|stalled_link"} > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has the finding {{ $labels.kind }}. detent diagnose gives the remedy."
