package dashboards

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type dashboard struct {
	Templating struct {
		List []struct{ Name, Type, Query string }
	}
	Panels []struct {
		Title, Type string
		Targets     []struct{ Expr, LegendFormat string }
		FieldConfig struct {
			Defaults struct {
				Unit string
				Max  float64
			}
		}
	}
}

var (
	metricName  = regexp.MustCompile(`\bsudoku_\w+`)
	labelValues = regexp.MustCompile(`^label_values\((.+), (\w+)\)$`)
	legendLabel = regexp.MustCompile(`{{(\w+)}}`)
)

// dashboards returns the dashboards by the name of their file.
func (s *stack) dashboards() map[string]dashboard {
	files, err := filepath.Glob("*.json")
	if err != nil || len(files) < 3 {
		s.Fatalf("found the dashboards %v, %v", files, err)
	}
	all := map[string]dashboard{}
	for _, file := range files {
		var d dashboard
		s.must(json.Unmarshal([]byte(s.read(file)), &d))
		all[file] = d
	}
	return all
}

func (s *stack) checkPanels() {
	for file, d := range s.dashboards() {
		fill := s.variables(&d)
		s.eventually(func() (err error) {
			for _, panel := range d.Panels {
				if panel.Type != "row" && len(panel.Targets) == 0 {
					s.Fatalf("%s: %q has no query", file, panel.Title)
				}
				for _, target := range panel.Targets {
					if fault := s.checkQuery(fill.Replace(target.Expr), target.LegendFormat); fault != nil {
						err = errors.Join(err, fmt.Errorf("%s: %q: %w", file, panel.Title, fault))
					}
				}
			}
			return err
		})
	}
}

// variables fills in a dashboard's variables as Grafana does: each with the
// first value of its query.
func (s *stack) variables(d *dashboard) *strings.Replacer {
	pairs := []string{"$__rate_interval", "5m", "$__range", "1h"}
	for _, variable := range d.Templating.List {
		if match := labelValues.FindStringSubmatch(variable.Query); match != nil {
			pairs = append(pairs, "$"+variable.Name, s.await(match[1])[0].Metric[match[2]])
		}
	}
	return strings.NewReplacer(pairs...)
}

// checkQuery wants rows, with the labels that the legend shows. It also wants
// each metric to exist, since "or" can hide one that does not.
func (s *stack) checkQuery(expression, legend string) error {
	rows, err := s.query(expression)
	if err != nil {
		return err
	}
	for _, match := range legendLabel.FindAllStringSubmatch(legend, -1) {
		if rows[0].Metric[match[1]] == "" {
			return fmt.Errorf("no label %s in %v", match[1], rows[0].Metric)
		}
	}
	for _, name := range metricName.FindAllString(expression, -1) {
		if _, err := s.query(name + ` or up{job="` + name + `"}`); err != nil {
			return err
		}
	}
	return nil
}

// Without a maximum, Grafana scales bars to the largest, so a lone 40% looks full.
func TestBarsOfSharesRunToTheWhole(t *testing.T) {
	s, bars := &stack{T: t}, 0
	for file, d := range s.dashboards() {
		for _, panel := range d.Panels {
			if field := panel.FieldConfig.Defaults; panel.Type == "bargauge" && field.Unit == "percentunit" {
				bars++
				if field.Max != 1 {
					t.Errorf("%s: %q needs a max of 1", file, panel.Title)
				}
			}
		}
	}
	if bars == 0 {
		t.Error("no panel shows shares as bars")
	}
}
