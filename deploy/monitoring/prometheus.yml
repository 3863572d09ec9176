# Scrapes an engine on this host. See docs/monitoring.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: detent
    basic_auth:
      username: prometheus
      password_file: prometheus.password
    # For an engine with TLS:
    # scheme: https
    # tls_config: {ca_file: ca.pem}
    static_configs:
      # One entry for each engine or failover group, with all of its members.
      - targets: ["127.0.0.1:7415"]
        labels: {cluster: main}
