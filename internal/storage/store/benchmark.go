package store

import (
	"context"
	"database/sql"
	"math"
	"time"
)

// A Benchmark is one solver's result on one set. A figure that was not
// measured is NaN, and is stored as NULL.
type Benchmark struct {
	Time          time.Time
	Run           int64 // the run whose puzzles were the set, or 0
	Set, Mode     string
	Solver        string
	SolverVersion string
	Puzzles       int
	Rate          float64 // median puzzles a second
	Low, High     float64 // the interval around Rate
	Guesses       float64 // a puzzle
	Status        string
	CPU           string
	Version       string // of Ninefold
}

// SaveBenchmarks adds results to an existing corpus, all or none. It needs no
// [Writer], and so works while a run goes on.
func SaveBenchmarks(ctx context.Context, path string, results []Benchmark) error {
	if err := Exists(path); err != nil {
		return err
	}
	db, err := format.Open(ctx, path)
	if err != nil {
		return err
	}
	s := &Store{db: db, path: path}
	defer s.Close()
	return s.update(ctx, func(tx *sql.Tx) error {
		for _, r := range results {
			if err := insertBenchmark(tx, r); err != nil {
				return err
			}
		}
		return nil
	})
}

const benchmarkColumns = `measured_at, run, puzzle_set, mode, solver, solver_version, puzzles,
	rate, rate_low, rate_high, guesses, status, cpu, version`

func insertBenchmark(tx *sql.Tx, r Benchmark) error {
	figure := func(x float64) sql.NullFloat64 {
		return sql.NullFloat64{Float64: x, Valid: !math.IsNaN(x) && !math.IsInf(x, 0)}
	}
	run := sql.NullInt64{Int64: r.Run, Valid: r.Run != 0}
	return insert(tx, "INSERT INTO benchmarks ("+benchmarkColumns+")",
		r.Time.UnixMilli(), run, r.Set, r.Mode, r.Solver, r.SolverVersion, r.Puzzles,
		figure(r.Rate), figure(r.Low), figure(r.High), figure(r.Guesses), r.Status, r.CPU, r.Version)
}

// Benchmarks returns every saved result, oldest first.
func (s *Store) Benchmarks(ctx context.Context) ([]Benchmark, error) {
	return collect(ctx, s, scanBenchmark, "SELECT "+benchmarkColumns+" FROM benchmarks ORDER BY measured_at, id")
}

func scanBenchmark(rows *sql.Rows) (Benchmark, error) {
	var (
		r       Benchmark
		at      int64
		run     sql.NullInt64
		figures [4]sql.NullFloat64
	)
	err := rows.Scan(&at, &run, &r.Set, &r.Mode, &r.Solver, &r.SolverVersion, &r.Puzzles,
		&figures[0], &figures[1], &figures[2], &figures[3], &r.Status, &r.CPU, &r.Version)
	r.Time, r.Run = time.UnixMilli(at), run.Int64
	for i, field := range []*float64{&r.Rate, &r.Low, &r.High, &r.Guesses} {
		*field = math.NaN()
		if figures[i].Valid {
			*field = figures[i].Float64
		}
	}
	return r, err
}
