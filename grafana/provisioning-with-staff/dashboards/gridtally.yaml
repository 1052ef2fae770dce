# Written by 'gridtally grafana files'.
apiVersion: 1
providers:
  - name: gridtally-1
    orgId: 1
    type: file
    folder: "gridtally"
    allowUiUpdates: false
    options: { path: "/etc/grafana/dashboards/gridtally" }
  - name: gridtally-2
    orgId: 2
    type: file
    folder: "gridtally"
    allowUiUpdates: false
    options: { path: "/etc/grafana/dashboards/gridtally" }
  - name: gridtally-staff-2
    orgId: 2
    type: file
    folder: "gridtally"
    allowUiUpdates: false
    options: { path: "/etc/grafana/dashboards/gridtally-staff" }
