// Package dashboards holds no code: only Grafana dashboards, a Prometheus
// configuration, alert rules, and the tests that try them on real servers.
// docs/reference/metrics.md describes them.
package dashboards
