global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: longball
    # Compose answers a service's name with the address of each of its copies.
    dns_sd_configs:
      - names: [alerts, api, environment, feeds, ledger, lineups, xwoba]
        type: A
        port: 8000
        refresh_interval: 15s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
    honor_labels: true # many metrics name their service themselves
