# Everything on one machine. docs/reference/metrics.md gives the matching commands.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # Finished runs of generate and sudoku-bench: --push-gateway. They keep the job
  # labels that they were pushed with.
  - job_name: pushgateway
    honor_labels: true
    static_configs:
      - targets: ["127.0.0.1:9091"]

  # The same two while they run: --metrics-addr. These targets are down for most
  # of the day. Panels and alerts know a live figure from a final one by this name.
  - job_name: sudoku_live
    static_configs:
      - targets: ["127.0.0.1:9103", "127.0.0.1:9104"]

  - job_name: sudoku_serve
    static_configs:
      - targets: ["127.0.0.1:9101"]

  - job_name: sudoku_worker
    static_configs:
      - targets: ["127.0.0.1:9102"]
