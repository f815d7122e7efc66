package metrics

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"example.com/ninefold/internal/support/atomicfile"
)

// checkTextfile finds out whether path can be written, and whether it may be:
// a file of anything but metrics was named by mistake.
func checkTextfile(path string) error {
	if err := atomicfile.Try(path); err != nil {
		return err
	}
	_, err := readTextfile(path)
	return err
}

func readTextfile(path string) (map[string]*dto.MetricFamily, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]*dto.MetricFamily{}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(file)
	if fault, ok := errors.AsType[expfmt.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d: not Prometheus metrics, so the file is left alone; remove it or name another",
			path, fault.Line)
	}
	return families, err
}

// writeTextfile replaces the job's metrics. It carries over the last success if
// this run has none, and the metrics of other jobs, so that programs which run
// in turn can share one SUDOKU_METRICS_FILE.
func (e *Exporter) writeTextfile() error {
	fresh, err := e.Registry.Gather()
	if err != nil {
		return err
	}
	families, err := readTextfile(e.file)
	if err != nil {
		return err
	}
	maps.DeleteFunc(families, func(name string, _ *dto.MetricFamily) bool {
		return jobOf(name) == e.job && name != e.prefix()+lastSuccess
	})
	for _, family := range fresh {
		families[family.GetName()] = family
	}
	return atomicfile.Write(e.file, func(w io.Writer) error {
		for _, name := range slices.Sorted(maps.Keys(families)) {
			if _, err := expfmt.MetricFamilyToText(w, families[name]); err != nil {
				return err
			}
		}
		return nil
	})
}
