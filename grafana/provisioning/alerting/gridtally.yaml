# Written by 'gridtally grafana files'.
apiVersion: 1
groups:
  - name: gridtally
    orgId: 1
    folder: "gridtally"
    interval: 10m
    rules:
