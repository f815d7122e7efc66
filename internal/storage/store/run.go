package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"
)

// ErrNoRun means that the corpus is empty.
var ErrNoRun = errors.New("no run has added a puzzle yet")

// A RunKind tells where a run's puzzles came from.
type RunKind string

// The kinds of run.
const (
	Generated RunKind = "generate"
	Imported  RunKind = "import"
)

// An Outcome tells how a run ended.
type Outcome string

// The outcomes.
const (
	Running     Outcome = "running" // at work, or killed
	Done        Outcome = "done"
	Short       Outcome = "short" // a quota was not met
	Interrupted Outcome = "interrupted"
	Failed      Outcome = "failed"
)

// A Run is one `generate`, or the import of one file.
type Run struct {
	ID               int64
	Kind             RunKind
	Seed             uint64 // of a generated run
	Plan             string // of a generated run
	Source           string // of an import: the user's own text
	GeneratorVersion int
	RaterVersion     int
	Started, Ended   time.Time // Ended is zero while Running
	Outcome          Outcome
}

func seedText(seed uint64) string { return strconv.FormatUint(seed, 10) }

// An Input is what a run read from a file. It is kept so that the run resumes
// alike when the file has changed or gone.
type Input struct {
	Name string
	Data []byte
	Keep bool // even when the run is Done
}

// StartRun records a run as Running, and returns it with its ID. Kind defaults
// to Generated.
func (w *Writer) StartRun(ctx context.Context, run Run, inputs ...Input) (Run, error) {
	run.Kind = cmp.Or(run.Kind, Generated)
	run.Outcome, run.Ended = Running, time.Time{}
	seed := sql.NullString{String: seedText(run.Seed), Valid: run.Kind == Generated}
	err := w.update(ctx, func(tx *sql.Tx) error {
		err := insert(tx,
			"INSERT INTO runs (kind, seed, plan, source, generator_version, rater_version, started_at, outcome)",
			run.Kind, seed, run.Plan, run.Source, run.GeneratorVersion, run.RaterVersion, run.Started.UnixMilli(), run.Outcome)
		if err != nil {
			return err
		}
		if err := tx.QueryRow("SELECT last_insert_rowid()").Scan(&run.ID); err != nil {
			return err
		}
		for _, input := range inputs {
			data := append([]byte{}, input.Data...) // The driver would store nil as NULL.
			if err := insert(tx, "INSERT INTO run_inputs", run.ID, input.Name, input.Keep, data); err != nil {
				return err
			}
		}
		return nil
	})
	return run, err
}

// Input returns the data of one of a run's inputs, or nil if it has no such input.
func (s *Store) Input(ctx context.Context, run Run, name string) (data []byte, err error) {
	return fetch[[]byte](ctx, s, "SELECT data FROM run_inputs WHERE run = ? AND name = ?", run.ID, name)
}

// EndRun records how a run ended. It takes no context, because it must work
// after an interrupt.
func (w *Writer) EndRun(run Run, outcome Outcome, at time.Time) error {
	return w.update(context.Background(), func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE runs SET outcome = ?, ended_at = ? WHERE id = ?", outcome, at.UnixMilli(), run.ID)
		if err == nil && outcome == Done {
			_, err = tx.Exec("DELETE FROM run_inputs WHERE run = ? AND NOT keep", run.ID)
		}
		return err
	})
}

// ResumeRun marks a run as Running again. If it ended Short, its quotas get
// their patience back.
func (w *Writer) ResumeRun(ctx context.Context, run Run) error {
	return w.update(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE run_quotas SET idle = 0 WHERE run = (SELECT id FROM runs WHERE id = ? AND outcome = ?)",
			run.ID, Short)
		if err == nil {
			_, err = tx.Exec("UPDATE runs SET outcome = ?, ended_at = NULL WHERE id = ?", Running, run.ID)
		}
		return err
	})
}

// Runs returns every run, oldest first.
func (s *Store) Runs(ctx context.Context) ([]Run, error) { return s.runs(ctx, "ORDER BY id") }

// LatestRun returns the run that added the newest puzzle, or [ErrNoRun].
func (s *Store) LatestRun(ctx context.Context) (Run, error) {
	runs, err := s.runs(ctx, "WHERE id = (SELECT run FROM puzzle_rows ORDER BY seq DESC LIMIT 1)")
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) == 0:
		return Run{}, s.explain(ErrNoRun)
	}
	return runs[0], nil
}

func (s *Store) runs(ctx context.Context, clause string) ([]Run, error) {
	return collect(ctx, s, scanRun, `
		SELECT id, kind, coalesce(seed, '0'), plan, source,
		       generator_version, rater_version, started_at, ended_at, outcome
		FROM runs `+clause)
}

func scanRun(rows *sql.Rows) (Run, error) {
	var (
		run     Run
		started int64
		ended   sql.NullInt64
	)
	err := rows.Scan(&run.ID, &run.Kind, &run.Seed, &run.Plan, &run.Source,
		&run.GeneratorVersion, &run.RaterVersion, &started, &ended, &run.Outcome)
	if err != nil {
		return Run{}, fmt.Errorf("run %d: %w", run.ID, err)
	}
	run.Started = time.UnixMilli(started)
	if ended.Valid {
		run.Ended = time.UnixMilli(ended.Int64)
	}
	return run, nil
}
