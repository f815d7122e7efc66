package store

import (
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

// StartRun records a run as Running, and returns it with its ID. Kind defaults
// to Generated.
func (w *Writer) StartRun(ctx context.Context, run Run) (Run, error) {
	if run.Kind == "" {
		run.Kind = Generated
	}
	run.Outcome, run.Ended = Running, time.Time{}
	seed := sql.NullString{String: seedText(run.Seed), Valid: run.Kind == Generated}
	result, err := w.db.ExecContext(ctx, `
		INSERT INTO runs (kind, seed, plan, source, generator_version, rater_version, started_at, outcome)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		run.Kind, seed, run.Plan, run.Source, run.GeneratorVersion, run.RaterVersion, run.Started.UnixMilli(), run.Outcome)
	if err == nil {
		run.ID, err = result.LastInsertId()
	}
	return run, w.explain(err)
}

// EndRun records how a run ended. It takes no context, because it must work
// after an interrupt.
func (w *Writer) EndRun(run Run, outcome Outcome, at time.Time) error {
	_, err := w.db.Exec("UPDATE runs SET outcome = ?, ended_at = ? WHERE id = ?", outcome, at.UnixMilli(), run.ID)
	return w.explain(err)
}

// ResumeRun marks a run as Running again. If it ended Short, its quotas get
// their patience back.
func (w *Writer) ResumeRun(ctx context.Context, run Run) error {
	_, err := w.db.ExecContext(ctx, "UPDATE run_quotas SET idle = 0 WHERE run = (SELECT id FROM runs WHERE id = ? AND outcome = ?)", run.ID, Short)
	if err == nil {
		_, err = w.db.ExecContext(ctx, "UPDATE runs SET outcome = ?, ended_at = NULL WHERE id = ?", Running, run.ID)
	}
	return w.explain(err)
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
		SELECT id, kind, coalesce(seed, '0'), plan, source, generator_version, rater_version, started_at, ended_at, outcome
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
