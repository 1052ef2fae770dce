# Written by 'gridtally grafana files'.
apiVersion: 1
providers:
  - name: gridtally-1
    orgId: 1
    type: file
    folder: "gridtally"
    allowUiUpdates: false
    options: { path: "/etc/grafana/dashboards/gridtally" }
