apiVersion: 1
providers:
  - name: Longball
    type: file
    options:
      path: /etc/grafana/dashboards
